// Counts the last digits of the first million squares on a SYCL device, and checks the counts on the host.
#include <array>
#include <iostream>
#include <sycl/sycl.hpp>

constexpr size_t COUNT = 1 << 20, GROUP = 256, BINS = 10;

template <sycl::memory_scope Scope> using Counter = sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, Scope>;

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  unsigned *totals = sycl::malloc_device<unsigned>(BINS, queue);
  queue.fill(totals, 0u, BINS);
  queue.submit([&](sycl::handler &commands) {
    sycl::local_accessor<unsigned> counts{BINS, commands};
    commands.parallel_for<class histogram>(sycl::nd_range<1>{COUNT, GROUP}, [=](sycl::nd_item<1> item) {
      const size_t number = item.get_global_id(0), place = item.get_local_id(0);
      if (place < BINS) counts[place] = 0;
      sycl::group_barrier(item.get_group());
      Counter<sycl::memory_scope::work_group>{counts[number * number % BINS]}++;
      sycl::group_barrier(item.get_group());
      if (place < BINS) Counter<sycl::memory_scope::device>{totals[place]} += counts[place];
    });
  });
  std::array<unsigned, BINS> found{}, expected{};
  queue.copy(totals, found.data(), BINS).wait();
  sycl::free(totals, queue);

  for (size_t number = 0; number < COUNT; number++) expected[number * number % BINS]++;
  std::cout << queue.get_device().get_info<sycl::info::device::name>() << (found == expected ? ": right\n" : ": wrong\n");
  return found != expected;
}
