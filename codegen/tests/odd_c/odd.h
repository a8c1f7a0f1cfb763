/* The library's own header. */

#include <stdarg.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ODD_LEVEL 1
#define data 2
#define Text 0
#define ODD_FLAT 200

typedef struct odd odd;

typedef struct odd_shape {
  unsigned char kind;
  __extension__ union {
    float radius;
    int sides;
  };
} odd_shape;

typedef struct __attribute__((packed)) odd_frame {
  uint8_t flag;
  const uint32_t version;
  __extension__ struct {
    uint16_t low, high;
  };
  struct corner {
    int x;
  } corner;
  uint32_t : 3, level : 5;
} odd_frame;

__extension__ typedef struct odd_packet {
  uint32_t length;
  uint8_t bytes[];
} odd_packet;

odd *odd_table_new(void);
void odd_table_free(odd *table);
const unsigned char *odd_table_name(odd *table);
#define odd_table_name(table) ((const unsigned char *)"the macro")
int odd_table_each(odd *table, int (*filter)(void *user, const unsigned char *text), void *user);
uint32_t odd_packet_length(const odd_packet *packet);
int odd_first_number(va_list numbers);

#ifdef __cplusplus
}
#endif
