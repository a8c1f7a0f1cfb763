#include <stdlib.h>

#include "odd.h"

struct odd { unsigned char name[4]; };

odd *odd_table_new(void) {
  odd *table = malloc(sizeof *table);
  *table = (odd){"oak"};
  return table;
}

void odd_table_free(odd *table) { free(table); }
const unsigned char *(odd_table_name)(odd *table) { return table->name; }
int odd_table_each(odd *table, int (*filter)(void *, const unsigned char *), void *user) { return filter(user, table->name); }
uint32_t odd_packet_length(const odd_packet *packet) { return packet->length; }
int odd_first_number(va_list numbers) { return va_arg(numbers, int); }
