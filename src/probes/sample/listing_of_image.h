#pragma once

#include "binary/image.h"
#include "model/observations/listing.h"

Listing *listing_of_symbol(Image *image, const Symbol *symbol, GError **error);
