/* Writes the log to standard output, one flushed line for each event. Whatever players typed stays inside its field. */
#pragma once

#include "ops/settings.h"
#include "server/log.h"

/* The format is read anew for each line, so it must outlive the log. */
Log log_to_output(LogFormat *format);
