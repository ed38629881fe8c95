#include "support/shelving.h"

#include "base/memory.h"
#include "base/text.h"
#include "lab/temporary.h"

static void note_complaint(void *context, const Error *error)
{
    Shelving *shelving = context;
    shelving->complaints++;
    shelving->complaint = *error;
}

Shelving *shelving_create(int budget_mib)
{
    Shelving *shelving = NEW(Shelving);
    shelving->disk = (Disk){worker_create(WORKER_INLINE), note_complaint, shelving};
    shelving->shelf = (Shelf){&shelving->disk, .budget_mib = budget_mib};
    TEXT_COPY(shelving->shelf.folder, scratch_path("shelf"));
    temporary_remove(shelving->shelf.folder);
    return shelving;
}

void shelving_destroy(Shelving *shelving)
{
    worker_destroy(shelving->disk.worker);
    free(shelving);
}

int shelving_work(Shelving *shelving)
{
    int chores = worker_load(shelving->disk.worker);
    worker_drain(shelving->disk.worker);
    return chores;
}
