#include "scene/contact_book.h"

#include <stdlib.h>

void contact_book_note(ContactBook *book, const Contact *contact) {
    book->found_cells |= contact->cell.x != 0 || contact->cell.y != 0;
    if (!ARRAY_PUSH(book->found, *contact)) book->out_of_memory = true;
}

enum { KEY_COLUMN, KEY_ROW, KEY_OTHER, KEY_LISTENER, KEY_COUNT };

static uint32_t key_of(const Contact *contact, int key) {
    switch (key) {
    case KEY_COLUMN: return (uint32_t)contact->cell.x ^ 1U << 31;
    case KEY_ROW: return (uint32_t)contact->cell.y ^ 1U << 31;
    case KEY_OTHER: return contact->other.serial;
    default: return contact->listener.serial;
    }
}

static int compare(const Contact *a, const Contact *b) {
    for (int key = KEY_COUNT - 1; key >= 0; key--) {
        if (key_of(a, key) != key_of(b, key)) return key_of(a, key) < key_of(b, key) ? -1 : 1;
    }
    return 0;
}

static void sort_found(ContactBook *book) {
    SortItem *order = book->order.items;
    uint32_t count = book->found.count;
    for (uint32_t i = 0; i < count; i++) order[i].value = i;
    for (int key = book->found_cells ? KEY_COLUMN : KEY_OTHER; key < KEY_COUNT && count > 1;
         key++) {
        for (uint32_t i = 0; i < count; i++)
            order[i].key = key_of(&book->found.items[order[i].value], key);
        sort_items(order, order + count, count);
    }
}

// What is known of an old contact without testing it.
static void carry_over(Contact *contact, Standing listener, Standing other) {
    contact->told &= listener.listens;
    contact->lasting &=
        listener.slot != NO_INDEX && other.slot != NO_INDEX && !listener.changed && !other.changed;
    contact->touching = contact->lasting;
}

static void merge(ContactBook *book, StandingOf standing_of, const void *bodies) {
    const Contacts old = book->all;
    const Contact *found = book->found.items;
    const SortItem *order = book->order.items;
    uint32_t i = 0, k = 0, found_count = book->found.count;
    book->unsettled = false;
    while (i < old.count || k < found_count) {
        bool is_old = i < old.count &&
                      (k == found_count || compare(&old.items[i], &found[order[k].value]) <= 0);
        Contact contact = is_old ? old.items[i++] : found[order[k++].value];
        // Both bodies of one just found to last are there, and one has changed. Knowing that saves
        // fetching the other body, which may be anywhere in memory.
        const Contact *latest = !is_old           ? &contact
                                : k < found_count ? &found[order[k].value]
                                                  : NULL;
        Standing other = latest && latest->lasting && compare(&contact, latest) == 0
                             ? (Standing){.changed = true}
                             : standing_of(bodies, contact.other);
        if (is_old) carry_over(&contact, standing_of(bodies, contact.listener), other);
        for (; k < found_count && compare(&contact, &found[order[k].value]) == 0; k++) {
            if (!contact.told && !contact.touching) contact.hit = found[order[k].value].hit;
            contact.touching = true;
            contact.lasting |= found[order[k].value].lasting;
        }
        // One that was passed may have gone since.
        if (!contact.lasting && other.slot == NO_INDEX) contact.touching = false;
        if (!contact.touching && !contact.told) continue;
        book->unsettled |= !contact.lasting || !contact.told;
        book->merged.items[book->merged.count++] = contact;
    }
    book->all = book->merged;
    book->merged = (Contacts){old.items, 0, old.capacity};
}

bool contact_book_update(ContactBook *book, StandingOf standing_of, const void *bodies) {
    size_t found = book->found.count;
    book->out_of_memory = book->out_of_memory || !ARRAY_RESERVE(book->order, 2 * found) ||
                          !ARRAY_RESERVE(book->merged, found + book->all.count);
    if (!book->out_of_memory) {
        sort_found(book);
        merge(book, standing_of, bodies);
    }
    book->found.count = 0;
    book->found_cells = false;
    return !book->out_of_memory;
}

void contact_book_release(ContactBook *book) {
    free(book->all.items);
    free(book->found.items);
    free(book->merged.items);
    free(book->order.items);
}
