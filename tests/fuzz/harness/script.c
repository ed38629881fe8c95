#include "harness/script.h"

#include "harness/target.h"

void script_add(Buffer *script, int speaker, const Message *message, Pause pause)
{
    uint8_t packet[MAX_PACKET_BYTES];
    Bytes bytes = message_write(message, &BIT_WRITER(packet));
    buffer_append(script, &(uint8_t){(uint8_t)(speaker * PAUSE_COUNT + (int)pause)}, 1);
    buffer_append(script, bytes.data, bytes.size);
    begin_piece(script);
}

Line script_next(Bytes *rest)
{
    static const Millis pauses[PAUSE_COUNT] = {0, 10, 40, 250};
    Bytes piece = next_piece(rest);
    int cue = piece.size ? piece.data[0] : 0;
    piece = bytes_after(piece, 1);
    return (Line){cue / PAUSE_COUNT % SCRIPT_SPEAKERS, pauses[cue % PAUSE_COUNT],
                  (Bytes){piece.data, min_size(piece.size, MAX_PACKET_BYTES)}};
}

void line_send(const Line *line, Side sender, Connection *connection, Peer *peer)
{
    Message message;
    if (message_read(&message, line->bytes, sender))
        connection_send(connection, &message);
    else
        peer_send(peer, LANE_RELIABLE, line->bytes);
}
