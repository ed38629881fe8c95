#include "lab/statement.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static const char BLANKS[] = " \t";

static void fail(Statement *statement, const char *format, ...) PRINTF_LIKE(2);
static void fail(Statement *statement, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!statement->has_failed)
        text_vformat(statement->error->message, sizeof statement->error->message, format, arguments);
    va_end(arguments);
    statement->has_failed = true;
}

bool statement_has_more(Statement *statement)
{
    statement->rest += strspn(statement->rest, BLANKS);
    return *statement->rest && *statement->rest != '#';
}

const char *statement_word(Statement *statement, const char *what)
{
    if (!statement_has_more(statement)) {
        fail(statement, "%s is missing", what);
        return "";
    }
    char *word = statement->rest;
    char *end = word + strcspn(word, " \t#");
    statement->rest = end + (*end == ' ' || *end == '\t');
    *end = '\0';
    return word;
}

double statement_number(Statement *statement, const char *what, double low, double high)
{
    const char *word = statement_word(statement, what);
    double number = 0;
    if (text_to_number(word, &number) && number >= low && number <= high)
        return number;
    fail(statement, "%s must be a number from %.10g to %.10g, not '%.40s'", what, low, high, word);
    return fmax(low, fmin(high, 1));
}

int statement_int(Statement *statement, const char *what, int low, int high)
{
    double number = statement_number(statement, what, low, high);
    if (number != floor(number))
        fail(statement, "%s must be a whole number, not %g", what, number);
    return (int)number;
}

Fixed statement_fixed(Statement *statement, const char *what, double low, double high)
{
    return (Fixed)lround(statement_number(statement, what, low, high) * FIXED_ONE);
}

Angle statement_angle(Statement *statement, const char *what)
{
    return (Angle)lround(statement_number(statement, what, -720, 720) * ANGLE_TURN / 360);
}

Point statement_point(Statement *statement, int limit)
{
    int x = statement_int(statement, "X", -limit, limit);
    return (Point){x, statement_int(statement, "Y", -limit, limit)};
}

int statement_choice(Statement *statement, const char *what, const char *(*name_of)(int), int count)
{
    NearestName nearest = {.typed = statement_word(statement, what)};
    for (int i = 0; i < count; i++) {
        if (text_same_name(nearest.typed, name_of(i)))
            return i;
        nearest_name_offer(&nearest, name_of(i));
    }
    fail(statement, "'%.40s' is not %s; did you mean '%s'?", nearest.typed, what, nearest.name);
    return 0;
}

bool statement_end(Statement *statement)
{
    if (statement_has_more(statement))
        fail(statement, "'%.40s' is one word too many", statement_word(statement, ""));
    return !statement->has_failed;
}
