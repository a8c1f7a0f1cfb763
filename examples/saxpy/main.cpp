// Computes y = a * x + y on every device that it has a kernel for, and checks the result.
//
// usage: saxpy KERNEL_FOLDER

#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <numeric>
#include <ur.hpp>

namespace {

constexpr std::size_t count = 1 << 20;

const char *kernel_file(ur::Backend backend) {
  switch (backend) {
  case ur::Backend::native_cpu: return "saxpy.so";
  case ur::Backend::cuda: return "saxpy.ptx";
  default: return nullptr;
  }
}

std::vector<std::uint8_t> read_file(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::runtime_error("cannot read " + path);
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

// An address is no handle, so its owner is ours to write.
auto allocate(const ur::Context &context, const ur::Device &device, std::size_t size) {
  const auto free = [context](void *memory) { urUSMFree(context.raw(), memory); };
  return std::unique_ptr<void, decltype(free)>(context.usm_device_alloc(device, {}, {}, size), free);
}

// Returns how many results are right.
std::size_t saxpy(const ur::Device &device, const std::vector<std::uint8_t> &binary) {
  const float a = 2, y_start = 1;
  std::vector<float> host(count);
  std::iota(host.begin(), host.end(), 0.0f);
  const std::size_t size = count * sizeof(float);

  const auto context = ur::Context::create(device);
  const auto queue = ur::Queue::create(context, device);
  const auto program = ur::Program::create_with_binary(context, device, {binary});
  program.build(context);
  const auto kernel = ur::Kernel::create(program, "saxpy");
  const auto x = allocate(context, device, size), y = allocate(context, device, size);

  using Argument = ur::ExpKernelArgProperties;
  const Argument args[] = {
      Argument::value(ur::Bytes::of(a)).with_index(0),
      Argument::pointer(sizeof(void *), x.get()).with_index(1),
      Argument::pointer(sizeof(void *), y.get()).with_index(2),
  };
  // The queue is in order, so only the last command has to block.
  queue.enqueue_usm_memcpy(false, x.get(), host.data(), size);
  queue.enqueue_usm_fill(y.get(), ur::Bytes::of(y_start), size);
  queue.enqueue_kernel_launch_with_args_exp(kernel, {}, {count}, {}, args);
  queue.enqueue_usm_memcpy(true, host.data(), y.get(), size);

  std::size_t right = 0;
  for (std::size_t i = 0; i < count; i++) {
    right += host[i] == a * static_cast<float>(i) + y_start;
  }
  return right;
}

bool run_everywhere(const std::string &folder) {
  int passed = 0, failed = 0;
  for (const ur::Adapter &adapter : ur::Adapter::get()) {
    for (const ur::Platform &platform : ur::Platform::get(adapter)) {
      const char *file = kernel_file(platform.backend());
      for (const ur::Device &device : ur::Device::get_selected(platform, ur::DeviceType::all)) {
        if (!file) {
          std::cout << device.name() << ": skipped, there is no kernel for its backend\n";
          continue;
        }
        const std::size_t right = saxpy(device, read_file(folder + "/" + file));
        std::cout << device.name() << ": " << right << " of " << count << " results are right\n";
        ++(right == count ? passed : failed);
      }
    }
  }
  if (!passed && !failed) {
    std::cerr << "no device ran the kernel; urinfo says why\n";
  }
  return passed && !failed;
}

} // namespace

int main(int argc, char **argv) try {
  if (argc != 2) {
    std::cerr << "usage: " << argv[0] << " KERNEL_FOLDER\n";
    return 2;
  }
  ur::loader_init({});
  const bool is_right = run_everywhere(argv[1]);
  ur::loader_tear_down();
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
