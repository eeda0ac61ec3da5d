#include "rules/definition.h"

#include <stdarg.h>
#include <stdio.h>

void reader_refuse(rule_reader *reader, const char *format, ...) {
    if (reader_ok(reader)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(reader->fault, sizeof reader->fault, format, arguments);
        va_end(arguments);
    }
}
