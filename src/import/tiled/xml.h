// XML as a small tree, with line numbers.
#ifndef DIORAMA_IMPORT_TILED_XML_H
#define DIORAMA_IMPORT_TILED_XML_H

#include "core/file.h"
#include "core/limits.h"

// An element or an attribute. An element's children are its attributes and then its elements.
typedef struct XmlNode {
    const char *name;
    const char *text; // an attribute's value, or the content of an element without elements
    const struct XmlNode *first_child, *next;
    uint32_t line;
    bool is_attribute;
} XmlNode;

// Whether the text starts with "<", in UTF-8 or UTF-16.
bool xml_opens(Bytes text);

// The root element; or NULL, with an error that gives the line. There can be millions of <tile>
// elements in a <data> or a <chunk>, so they become its text instead, as in Tiled's CSV.
const XmlNode *xml_parse(const DioLimits *limits, Bytes text, Arena *arena, DioError *error);

#endif
