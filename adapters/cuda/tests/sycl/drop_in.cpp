// What SYCL programs that were written for upstream's CUDA adapter rely on. Each argument names a check.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <dlfcn.h>
#include <map>
#include <string>
#include <thread>

namespace experimental = sycl::ext::oneapi::experimental;

class Square;
class Cube;

// Each work-item adds one to a counter of its own.
template <int Dimensions> bool runs_each_item_once(sycl::queue &queue, sycl::range<Dimensions> range) {
  int *counters = sycl::malloc_device<int>(range.size(), queue);
  int *wrong = sycl::malloc_shared<int>(1, queue);
  *wrong = 0;
  queue.memset(counters, 0, range.size() * sizeof(int));
  queue.parallel_for(range, [=](sycl::item<Dimensions> item) { counters[item.get_linear_id()] += 1; });
  queue.parallel_for(range.size(), [=](sycl::id<1> index) { if (counters[index] != 1) *wrong = 1; }).wait();
  const bool is_right = !*wrong;
  sycl::free(counters, queue);
  sycl::free(wrong, queue);
  return is_right;
}

bool tall(sycl::queue &queue) {
  return runs_each_item_once(queue, sycl::range<2>{100000, 1024}) && runs_each_item_once(queue, sycl::range<2>{1000000, 128}) &&
         runs_each_item_once(queue, sycl::range<3>{66000, 32, 32});
}

// No work-group divides a prime number of rows, and CUDA has too few groups for one a row.
bool too_tall(sycl::queue &queue) {
  try {
    return runs_each_item_once(queue, sycl::range<3>{1000003, 1, 32});
  } catch (const sycl::exception &refusal) {
    std::printf("refused: %s\n", refusal.what());
    return true;
  }
}

bool compile(sycl::queue &queue) {
  const auto input = sycl::get_kernel_bundle<sycl::bundle_state::input>(
      queue.get_context(), {queue.get_device()}, {sycl::get_kernel_id<Square>(), sycl::get_kernel_id<Cube>()});
  const auto linked = sycl::link(sycl::compile(input));
  int *powers = sycl::malloc_shared<int>(128, queue);
  queue.submit([&](sycl::handler &handler) {
    handler.use_kernel_bundle(linked);
    handler.parallel_for<Square>(64, [=](sycl::id<1> i) { powers[i] = i * i; });
  });
  queue.submit([&](sycl::handler &handler) {
    handler.use_kernel_bundle(linked);
    handler.parallel_for<Cube>(64, [=](sycl::id<1> i) { powers[64 + i] = i * i * i; });
  }).wait();
  return powers[63] == 63 * 63 && powers[127] == 63 * 63 * 63;
}

bool cluster(sycl::queue &queue) {
  int *groups = sycl::malloc_shared<int>(16, queue);
  queue.memset(groups, 0, 16 * sizeof(int));
  const experimental::properties sixteen{experimental::cuda::cluster_size<1>{sycl::range<1>{16}}};
  experimental::nd_launch(queue, experimental::launch_config{sycl::nd_range<1>{512, 32}, sixteen},
                          [=](sycl::nd_item<1> item) { groups[item.get_group(0)] = 1; });
  queue.wait();
  return groups[0] == 1 && groups[15] == 1;
}

// Interop code calls the driver next, on this thread and on a new one.
bool interop(sycl::queue &queue) {
  const auto allocate = reinterpret_cast<int (*)(void **, size_t)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemAlloc_v2"));
  int failures = 0;
  const auto work = [&] {
    void *memory;
    queue.single_task([] {}).wait();
    failures += allocate(&memory, 256) != 0;
  };
  work();
  std::thread(work).join();
  return failures == 0;
}

int main(int argc, char **argv) {
  const std::map<std::string, bool (*)(sycl::queue &)> checks = {
      {"tall", tall}, {"too_tall", too_tall}, {"compile", compile}, {"cluster", cluster}, {"interop", interop}};
  sycl::queue queue{sycl::gpu_selector_v, sycl::property::queue::in_order{}};
  int failures = 0;
  for (int i = 1; i < argc; i++) {
    const bool has_passed = checks.at(argv[i])(queue);
    std::printf("%s: %s\n", argv[i], has_passed ? "passed" : "FAILED");
    failures += !has_passed;
  }
  return failures;
}
