// A small file of each text format, with blanks for the things that people spell differently.
#ifndef DIORAMA_TESTS_SPELLINGS_FORMATS_H
#define DIORAMA_TESTS_SPELLINGS_FORMATS_H

#include "game/save/game.h"

typedef enum Syntax { SYNTAX_JSON, SYNTAX_OBJ, SYNTAX_XML, SYNTAX_GLSL, SYNTAX_COUNT } Syntax;

enum { IMAGE_SIDE = 3 };

// What a reader made of the blanks.
typedef struct Reading {
    double one, half, zero;
    char name[64];
    bool has_image;
} Reading;

// In its texts ' stands for ". The blanks are:
//
//     $1  the whole number 1     $N  a name               $,  after an object's last member
//     $H  the number 0.5         $P  the image's path     $C  where a comment may go
//     $0  the number 0           $K  before the key of $H, for that key again
typedef struct Format {
    const char *file;
    Syntax syntax;
    const char *half_key;
    const char *text;
    bool (*read)(Game *game, const char *path, Reading *reading);
    const char *opener, *opener_text; // a file that is read in its place, and refers to it
} Format;

// It ends with one that has no file.
extern const Format formats[];

#endif
