/* A record file with nothing in a fuzzer's way: no lengths or checksums, and its JSON as plain text. */
#pragma once

#include "base/buffer.h"

/* `json_kinds` lists the kinds of record that hold JSON. */
Buffer records_loosen(Bytes file, const char *json_kinds);

/* The first piece is kept as it is, so a fuzzer reaches the framing too. */
Buffer records_tighten(Bytes loose, const char *json_kinds);
