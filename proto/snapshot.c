#include "proto/snapshot.h"

#include "base/field_bits.h"

#include <string.h>

/* An entry's age is how many snapshots back its base is, or one of these. */
enum {
    AGE_NO_BASE = 0,
    AGE_REMOVED = BASE_AGES - 1,
    CLOSING_BITS = 2,
};

/* The entry before, against which the next one's slot and age are written. */
typedef struct Cursor {
    int slot, age;
} Cursor;

static const Cursor FIRST_CURSOR = {SLOT_COUNT - 1, AGE_NO_BASE};

#define REMEMBERED(history, slot, number)                                                                              \
    (history)->records[(slot) / HISTORY_RUN][(number) % BASE_AGES][(slot) % HISTORY_RUN]

void history_remember(History *history, const View *view)
{
    FOR_EACH_SLOT (slot, &view->present)
        REMEMBERED(history, slot, view->tick / SNAPSHOT_TICKS) = view->records[slot];
}

/* Something that moves is expected to have gone on as it was, which leaves little to send. */
static Record base_of(const History *history, int slot, int number, int age)
{
    Record base;
    if (age == AGE_NO_BASE) {
        memset(&base, 0, sizeof base);
        return base;
    }
    base = REMEMBERED(history, slot, number - age);
    if (slot_moves(slot)) {
        base.mover.x += base.mover.vx * age * SNAPSHOT_TICKS * PLACE_STEPS / SPEED_STEPS;
        base.mover.y += base.mover.vy * age * SNAPSHOT_TICKS * PLACE_STEPS / SPEED_STEPS;
    }
    return base;
}

bool snapshot_prepare(SnapshotSender *sender, const FullView *full, Audience audience)
{
    SlotSet visible = {0};
    FOR_EACH_SLOT (slot, &full->view.present)
        if (audience_sees(audience, full->seen_by[slot], full->all_teams))
            slots_add(&visible, slot);

    SlotSet news;
    for (int word = 0; word < SLOT_WORDS; word++) {
        news.words[word] =
            (visible.words[word] ^ sender->visible.words[word]) | (visible.words[word] & full->changed.words[word]);
        sender->pending.words[word] |= news.words[word];
    }
    FOR_EACH_SLOT (slot, &news)
        sender->marks[slot].changed_at = full->view.tick / SNAPSHOT_TICKS;
    sender->visible = visible;
    return slots_next(&sender->pending, 0) < SLOT_COUNT;
}

static int age_of(const SnapshotSender *sender, int slot, int number)
{
    if (!slots_have(&sender->visible, slot))
        return AGE_REMOVED;
    int age = number - sender->marks[slot].base_at;
    return sender->marks[slot].base_at && age < AGE_REMOVED ? age : AGE_NO_BASE;
}

typedef struct Writing {
    SnapshotSender *sender;
    const View *view;
    const History *history;
    DeltaCache *cache;
    BitWriter *writer;
    int number;
    SentSnapshot *sent;
    Cursor cursor;
} Writing;

static void write_delta(const Writing *writing, int slot, int age, BitWriter *writer)
{
    KnownDelta *known = &writing->cache->known[(slot + 67 * age) % COUNT_OF(writing->cache->known)];
    if (known->bit_count && known->slot == slot && known->age == age) {
        bits_write(writer, known->words[0], min_int(known->bit_count, 32));
        bits_write(writer, known->words[1], max_int(known->bit_count - 32, 0));
        return;
    }
    BitReader written = {{writer->data, writer->capacity}, writer->position};
    Record base = base_of(writing->history, slot, writing->number, age);
    fields_write_delta(slot_fields(slot), &writing->view->records[slot], &base, writer);
    int count = (int)(writer->position - written.position);
    if (writer->failed || count > 64)
        return;
    *known = (KnownDelta){(uint16_t)slot, (uint8_t)age, (uint8_t)count, {bits_read(&written, min_int(count, 32))}};
    known->words[1] = bits_read(&written, max_int(count - 32, 0));
}

/* Returns false, having written nothing, if the entry does not fit. */
static bool write_entry(Writing *writing, int slot)
{
    BitWriter writer = *writing->writer;
    int age = age_of(writing->sender, slot, writing->number);
    bits_write(&writer, 1, 1);
    bits_write_small(&writer, (uint32_t)((slot - writing->cursor.slot - 1 + SLOT_COUNT) % SLOT_COUNT), 0);
    bits_write(&writer, age != writing->cursor.age, 1);
    if (age != writing->cursor.age)
        bits_write_ranged(&writer, age, 0, AGE_REMOVED);
    if (age != AGE_REMOVED)
        write_delta(writing, slot, age, &writer);
    if (writer.failed || writer.position + CLOSING_BITS > writer.capacity * 8)
        return false;
    *writing->writer = writer;
    writing->cursor = (Cursor){slot, age};
    slots_add(&writing->sent->included, slot);
    return true;
}

static bool write_range(Writing *writing, int first, int end)
{
    FOR_EACH_SLOT_IN (slot, &writing->sender->pending, first, end) {
        if (!write_entry(writing, slot)) {
            writing->sender->resume_slot = slot;
            return false;
        }
    }
    return true;
}

void snapshot_write(SnapshotSender *sender, const View *view, const History *history, DeltaCache *cache,
                    BitWriter *writer)
{
    int number = view->tick / SNAPSHOT_TICKS;
    SentSnapshot *sent = &sender->sent[number % SENT_MEMORY];
    *sent = (SentSnapshot){.shown = sender->visible};
    sender->unacknowledged[number % SENT_MEMORY] = number;
    Writing writing = {sender, view, history, cache, writer, number, sent, FIRST_CURSOR};

    /* The status, the teams and the player's own unit always go; the rest take turns. */
    int resume = max_int(sender->resume_slot, SLOT_UNITS);
    sender->resume_slot = 0;
    bool is_complete = write_range(&writing, 0, SLOT_UNITS) && write_range(&writing, resume, SLOT_COUNT) &&
                       write_range(&writing, SLOT_UNITS, resume);
    bits_write(writer, 0, 1);
    bits_write(writer, is_complete, 1);
}

static void acknowledge_one(SnapshotSender *sender, int number)
{
    if (number <= 0 || sender->unacknowledged[number % SENT_MEMORY] != number)
        return;
    SentSnapshot *sent = &sender->sent[number % SENT_MEMORY];
    FOR_EACH_SLOT (slot, &sent->included) {
        if (slots_have(&sent->shown, slot))
            sender->marks[slot].base_at = max_int(sender->marks[slot].base_at, number);
        if (number >= sender->marks[slot].changed_at)
            slots_remove(&sender->pending, slot);
    }
    sender->unacknowledged[number % SENT_MEMORY] = 0;
}

void snapshot_acknowledge(SnapshotSender *sender, int newest, uint32_t earlier)
{
    acknowledge_one(sender, newest);
    for (int i = 0; i < SNAPSHOT_ACK_BITS; i++)
        if (earlier >> i & 1)
            acknowledge_one(sender, newest - 1 - i);
}

static bool read_entry(SnapshotReceiver *receiver, int number, Cursor *cursor, BitReader *reader)
{
    uint32_t gap = bits_read_small(reader, 0);
    if (bits_read(reader, 1))
        cursor->age = (int)bits_read_ranged(reader, 0, AGE_REMOVED);
    if (gap >= SLOT_COUNT || (cursor->age != AGE_REMOVED && cursor->age > number))
        return false;
    int slot = cursor->slot = (cursor->slot + 1 + (int)gap) % SLOT_COUNT;
    slots_add(&receiver->updated, slot);
    if (cursor->age == AGE_REMOVED) {
        slots_remove(&receiver->view.present, slot);
        return true;
    }
    Record record = base_of(&receiver->history, slot, number, cursor->age);
    if (!fields_read_delta(slot_fields(slot), &record, reader))
        return false;
    receiver->view.records[slot] = REMEMBERED(&receiver->history, slot, number) = record;
    slots_add(&receiver->view.present, slot);
    return true;
}

bool snapshot_read(SnapshotReceiver *receiver, int number, BitReader *reader)
{
    int step = number - receiver->newest;
    receiver->earlier = receiver->newest && step <= SNAPSHOT_ACK_BITS ? (receiver->earlier << 1 | 1) << (step - 1) : 0;
    receiver->earlier &= (1U << SNAPSHOT_ACK_BITS) - 1;
    receiver->newest = number;
    receiver->view.tick = number * SNAPSHOT_TICKS;
    receiver->updated = (SlotSet){0};

    for (Cursor cursor = FIRST_CURSOR; bits_read(reader, 1);)
        if (!read_entry(receiver, number, &cursor, reader))
            return false;
    receiver->is_complete = bits_read(reader, 1);
    return !reader->failed;
}

void snapshot_receiver_reset(SnapshotReceiver *receiver)
{
    receiver->view.present = (SlotSet){0};
    receiver->newest = 0;
    receiver->earlier = 0;
}
