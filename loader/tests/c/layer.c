/* A layer that prints its NAME when it starts, stops and sees a flush. Other macros make it faulty. */
#include <stdio.h>
#include <ur_layer.h>

static const ur_layer_table_t *next;

#ifdef LACKS_SYMBOL
extern void no_such_function(void);
void use_it(void) { no_such_function(); }
#endif

static ur_result_t flush(ur_queue_handle_t queue) {
  printf("flush %s\n", NAME);
  return next->urQueueFlush(queue);
}

static void finish(void) { printf("stop %s\n", NAME); }

static const char *begin(const ur_layer_table_t *below, ur_layer_table_t *own) {
  next = below;
  own->urQueueFlush = flush;
#ifdef DECLINES
  return "it would rather not";
#endif
  printf("start %s\n", NAME);
  return NULL;
}

#ifdef VERSION
const ur_tenon_layer_t *urTenonLayer(void) {
  static const ur_tenon_layer_t handshake = {sizeof handshake, VERSION, 0, NULL, begin, finish};
  return &handshake;
}
#else
UR_EXPORT_LAYER(begin, finish);
#endif
