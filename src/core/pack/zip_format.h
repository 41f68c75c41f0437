// The records of a zip file, as PKWARE's APPNOTE.TXT lays them out. Numbers are little-endian.
#ifndef DIORAMA_CORE_PACK_ZIP_FORMAT_H
#define DIORAMA_CORE_PACK_ZIP_FORMAT_H

enum {
    ZIP_LOCAL_SIGNATURE = 0x04034B50,
    ZIP_CENTRAL_SIGNATURE = 0x02014B50,
    ZIP_END_SIGNATURE = 0x06054B50,
    ZIP_END64_SIGNATURE = 0x06064B50,
    ZIP_LOCATOR64_SIGNATURE = 0x07064B50,
};

// Without the names, extra fields and comments that follow.
enum {
    ZIP_LOCAL_SIZE = 30,
    ZIP_CENTRAL_SIZE = 46,
    ZIP_END_SIZE = 22,
    ZIP_END64_SIZE = 56,
    ZIP_LOCATOR64_SIZE = 20,
};

enum { ZIP_STORED = 0, ZIP_DEFLATED = 8 };
enum { ZIP_FLAG_ENCRYPTED = 1, ZIP_FLAG_UTF8 = 1 << 11 };
enum { ZIP_EXTRA_64 = 0x0001, ZIP_EXTRA_ALIGNMENT = 0xD935 };
enum { ZIP_MADE_ON_UNIX = 3 };

// In a 32-bit field, it says that the number is in a Zip64 record.
#define ZIP_SEE_64 0xFFFFFFFFu

#endif
