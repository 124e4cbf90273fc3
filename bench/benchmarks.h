/* Each runs Fray and its peer, checks the results and reports. */
#ifndef BENCH_BENCHMARKS_H
#define BENCH_BENCHMARKS_H

#include "harness.h"

void bench_battle(const bench_options *options);
void bench_war(const bench_options *options);
void bench_million(const bench_options *options);
void bench_hosted(const bench_options *options);
void bench_paths(const bench_options *options);
void bench_snapshots(const bench_options *options);
void bench_server(const bench_options *options);
void bench_cluster(const bench_options *options);
void bench_sim(const bench_options *options);

#endif
