#include "lab/lab.h"

#include "base/field_text.h"

#include <inttypes.h>

void lab_print(json_t *object)
{
    json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
    putchar('\n');
    fflush(stdout);
    json_decref(object);
}

json_t *json_hash(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

json_t *json_figure(double value)
{
    return json_real(round(value * 1000) / 1000);
}

int lab_parse(const Command *command, int argc, char **argv, void *options, Operands *operands)
{
    fields_initialise(command->flags, options);
    return command_parse(command, argc, argv, options, operands);
}
