// The three ways of printing results. Each is false if a case failed.
#ifndef DIORAMA_BENCH_REPORT_H
#define DIORAMA_BENCH_REPORT_H

#include "measure.h"

bool report_json(const Case *bench, const Request *request);
bool report_table(const Case *const *cases, size_t count, Request request);

// The time and memory of each case at ten times the request's size, over those at that size.
bool report_growth(const Case *const *cases, size_t count, Request request);

#endif
