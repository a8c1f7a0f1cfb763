#include "kn_api.h"

#include <string.h>

static char kiln, tray, label[8];
static uint32_t released;

kn_result_t knGetPlatformIDs(void) { return KN_RESULT_SUCCESS; }
kn_result_t knOpen(void) { return KN_RESULT_SUCCESS; }
kn_result_t knKilnOpen(kn_kiln_handle_t it) { return KN_RESULT_SUCCESS; }
kn_kiln_handle_t knKilnFind(void) { return (kn_kiln_handle_t)&kiln; }
uint32_t knKilnReleased(kn_kiln_handle_t it) { return released; }
void knTrayRelease(kn_tray_handle_t it) { released++; }
const char *knKilnName(kn_kiln_handle_t it) { return label; }

kn_result_t knKilnLabel(kn_kiln_handle_t it, const kn_label_t *given) {
  memcpy(label, given->text, sizeof label);
  return KN_RESULT_SUCCESS;
}

kn_result_t knKilnReport(kn_kiln_handle_t it, kn_report_t *report) {
  report->pAuthor = "Lucie";
  return KN_RESULT_SUCCESS;
}

kn_result_t knKilnOrder(kn_kiln_handle_t it, kn_made_t made, void *data) {
  if (made) made(NULL, data);
  return KN_RESULT_SUCCESS;
}

kn_result_t knKilnBake(kn_kiln_handle_t it, const char *wish, kn_baked_t baked, void *data) {
  if (baked) baked(wish ? (kn_box_handle_t)&tray : NULL, wish, data);
  return KN_RESULT_SUCCESS;
}

kn_box_handle_t knKilnBox(kn_kiln_handle_t it) { return (kn_box_handle_t)&tray; }
void knBoxRelease(kn_box_handle_t it) { released++; }
uint64_t knKilnJudge(kn_kiln_handle_t it, kn_mark_t mark, kn_judge_t judge) { return judge(mark.number); }
size_t knKilnMeasure(kn_kiln_handle_t it, const char *text) { return text ? strlen(text) : 0; }
