/* The INI file beside a map. */
#include "files/map_notes.h"
#include "harness/target.h"
#include "harness/workout.h"

void target_make_seeds(Sow *sow)
{
    static const char notes[] = "[map]\nspawn = 20, 100\noneway = 60 60 30 30 350 45.5\nspeed = 5 5 9 9 3 ; fast\n"
                                "  checkpoint: 200 9 50 50\ngoal = \"300 0 900 40\" # end\nwater_level = 200\n";
    sow((Bytes){(const uint8_t *)notes, strlen(notes)});
    sow_files(sow, "data/courses/lantern.ini");
}

bool target_take(Bytes input)
{
    char *text = text_of_input(input);
    Map map = small_map();
    map.layout.zone_count = map.layout.spawn_count = 0;
    bool is_read = ini_read_text("notes", text, map_note_apply, &map, &(Error){0});
    if (is_read)
        try_map(&map);
    map_destroy(&map);
    free(text);
    return is_read;
}
