#include "ops/orders.h"

#include "base/text.h"
#include "ops/banning.h"
#include "ops/reload.h"
#include "ops/report.h"
#include "server/admin.h"

#include <string.h>

enum {
    MAX_TEXT = 1024,
    MAX_SAID_BYTES = 300,
};

/* The words after the order's name, cleaned as players' names and chat are. */
typedef struct Words {
    char all[MAX_TEXT], first[MAX_TEXT], rest[MAX_TEXT];
} Words;

/* Either answers the call, now or later, or returns false. */
typedef bool Obey(Daemon *daemon, Call *call, const Words *words, Error *error);

typedef struct Order {
    const char *name;
    const char *needs; /* NULL if it takes no words */
    json_t *(*report)(const Server *server, const Meters *meters);
    Obey *obey;
} Order;

static bool say(Daemon *daemon, Call *call, const Words *words, Error *error)
{
    if (strlen(words->all) > MAX_SAID_BYTES)
        return error_set(error, "the text is longer than %d bytes", MAX_SAID_BYTES);
    call_answer(call, json_sprintf("Players told: %d.", admin_say(daemon->server, words->all)));
    return true;
}

static bool kick(Daemon *daemon, Call *call, const Words *words, Error *error)
{
    Session *session = admin_find_player(daemon->server, words->all, error);
    if (!session)
        return false;
    call_answer(call, json_sprintf("Kicked %s from %s.", session_name(session), session->room->roster.room.name));
    admin_kick(session);
    return true;
}

static bool ban(Daemon *daemon, Call *call, const Words *words, Error *error)
{
    Ban wanted = {0};
    if (host_range_parse(words->first, &wanted.range, &(uint16_t){0})) {
        TEXT_COPY(wanted.note, words->rest);
        if (ban_note_names_hosts(words->rest))
            call_warn(call, "only the first address is banned, and the rest is its note; give each its own order");
    } else {
        /* No note can follow a name, or `ban Player 2` might ban "Player". */
        const Session *session = admin_find_player(daemon->server, words->all, error);
        if (!session)
            return false;
        wanted.range = (HostRange){session->address.host, 32};
        TEXT_COPY(wanted.note, session_name(session));
    }
    banning_add(daemon, call, &wanted);
    return true;
}

static bool unban(Daemon *daemon, Call *call, const Words *words, Error *error)
{
    HostRange range;
    if (!host_range_parse(words->all, &range, &(uint16_t){0}))
        return error_set(error, "'%.80s' is not an IPv4 address or range; 'ctl bans' lists those to give", words->all);
    banning_lift(daemon, call, range);
    return true;
}

static bool reload(Daemon *daemon, Call *call, const Words *words, Error *error)
{
    (void)words;
    (void)error;
    reload_begin(daemon, call);
    return true;
}

static bool drain(Daemon *daemon, Call *call, const Words *words, Error *error)
{
    (void)words;
    (void)error;
    admin_drain(daemon->server);
    call_answer(call, json_string("Draining. The server exits when its matches have ended."));
    return true;
}

static const Order ORDERS[] = {
    {"status", .report = report_status},
    {"rooms", .report = report_rooms},
    {"players", .report = report_players},
    {"bans", .report = report_bans},
    {"say", "the text", .obey = say},
    {"kick", "a player's name or address", .obey = kick},
    {"ban", "a player's name, an address or a range", .obey = ban},
    {"unban", "an address or a range", .obey = unban},
    {"reload", .obey = reload},
    {"drain", .obey = drain},
};

static const char *word_at(const json_t *request, size_t index)
{
    const char *word = json_string_value(json_array_get(request, index));
    return word ? word : "";
}

static void join_words(const json_t *request, size_t from, char text[MAX_TEXT])
{
    *text = '\0';
    for (size_t i = from; i < json_array_size(request); i++)
        text_append(text, MAX_TEXT, " %s", word_at(request, i));
    text_clean(text, MAX_TEXT, text);
}

static const Order *find_order(const char *name, Error *error)
{
    NearestName nearest = {.typed = name};
    for (const Order *order = ORDERS; order < ORDERS + COUNT_OF(ORDERS); order++) {
        if (text_same_name(order->name, name))
            return order;
        nearest_name_offer(&nearest, order->name);
    }
    if (*name)
        error_set(error, "unknown order '%.60s'; did you mean '%s'?", name, nearest.name);
    else
        error_set(error, "an order is needed, such as 'status'");
    return NULL;
}

static const Order *parse(const json_t *request, Words *words, Error *error)
{
    join_words(request, 1, words->all);
    join_words(request, 2, words->rest);
    TEXT_CLEAN(words->first, word_at(request, 1));
    const Order *order = find_order(word_at(request, 0), error);
    if (!order || (order->needs != NULL) == (*words->all != '\0'))
        return order;
    if (order->needs)
        error_set(error, "%s needs %s", order->name, order->needs);
    else
        error_set(error, "%s takes no arguments", order->name);
    return NULL;
}

bool orders_check(const json_t *request, Error *error)
{
    return parse(request, &(Words){0}, error) != NULL;
}

void orders_obey(Daemon *daemon, Call *call, const json_t *request)
{
    Words words;
    Error error;
    const Order *order = parse(request, &words, &error);
    if (order && order->report)
        call_answer(call, order->report(daemon->server, &daemon->meters));
    else if (!order || !order->obey(daemon, call, &words, &error))
        call_fail(call, &error);
}
