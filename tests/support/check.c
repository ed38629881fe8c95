#include "support/check.h"

void check_between(const char *name, double value, double low, double high, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %.10g, not between %.10g and %.10g\n", name, value, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool is_wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == is_wanted)
        return;
    print_error("\"%s\" is %s \"%s\"\n", part, is_wanted ? "not in" : "in", text);
    _fail(file, line);
}

void check_ok(bool is_ok, const Error *error, const char *file, int line)
{
    if (is_ok)
        return;
    print_error("%s\n", error->message);
    _fail(file, line);
}

int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
