/* The text of `objdump -d`, for x86-64 in either syntax or for Arm64, with or without the bytes. */
#pragma once

#include "model/observations/listing.h"

/* A list of Listing, one for each function. Instructions before any heading are called "code". */
GPtrArray *objdump_read(const GPtrArray *lines);
