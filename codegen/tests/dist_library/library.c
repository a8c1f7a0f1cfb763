/* One shelf with one jar. */
#include <gl_api.h>
#include <string.h>

static char shelf, jar;

gl_result_t glGetShelves(uint32_t room, gl_shelf_handle_t *shelves, uint32_t *total) {
  if (shelves && room) shelves[0] = (gl_shelf_handle_t)&shelf;
  if (total) *total = 1;
  return GL_RESULT_SUCCESS;
}

gl_result_t glGetJars(gl_shelf_handle_t on, gl_finish_t finishes, uint32_t room, gl_jar_handle_t *jars, uint32_t *total) {
  if (on != (gl_shelf_handle_t)&shelf || finishes != GL_FINISH_ALL) return GL_RESULT_UNKNOWN;
  if (jars && room) jars[0] = (gl_jar_handle_t)&jar;
  if (total) *total = 1;
  return GL_RESULT_SUCCESS;
}

gl_result_t glGetJarInfo(gl_jar_handle_t of, gl_jar_info_t query, size_t size, void *answer, size_t *needed) {
  static const char label[] = "Tenmoku\nJar 1";
  uint32_t number = query == GL_JAR_INFO_GRAMS ? 250 : GL_FINISH_ALL | 8;
  size_t length = query == GL_JAR_INFO_LABEL ? sizeof label : sizeof number;
  if (of != (gl_jar_handle_t)&jar || query == GL_JAR_INFO_AGE || (answer && size < length)) return GL_RESULT_UNKNOWN;
  if (answer) memcpy(answer, query == GL_JAR_INFO_LABEL ? (const void *)label : &number, length);
  if (needed) *needed = length;
  return GL_RESULT_SUCCESS;
}
