/* Text grids. */
#include "files/grid_map.h"
#include "harness/target.h"
#include "harness/workout.h"

void target_make_seeds(Sow *sow)
{
    static const char course[] = "XXXXXXXX\nXS.>*CGX\nX#!^v<.X\r\nXXXXXXXX\n";
    static const char field[] = "........\n .. \n########\n";
    sow((Bytes){(const uint8_t *)course, strlen(course)});
    sow((Bytes){(const uint8_t *)field, strlen(field)});
    sow_files(sow, "data/courses/first_flight.txt");
}

bool target_take(Bytes input)
{
    char *text = text_of_input(input);
    Map map;
    bool is_read = grid_map_parse("grid", text, &map, &(Error){0});
    if (is_read)
        try_map(&map);
    free(text);
    return is_read;
}
