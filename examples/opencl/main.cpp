// Adds two vectors on the first OpenCL device. Run it in the folder that has add.cl.
#include <cl.hpp>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

constexpr size_t count = 1024;

static std::string read_file(const std::string &path) {
  std::ostringstream text;
  if (!(text << std::ifstream(path).rdbuf())) {
    throw std::runtime_error("cannot read " + path);
  }
  return text.str();
}

int main() try {
  const cl::Device device = cl::platforms().at(0).devices(cl::DeviceType::all).at(0);
  const auto context = cl::Context::create(device);
  const auto queue = context.create_queue(device);

  const std::string source = read_file("add.cl");
  const auto program = context.create_program_with_source({source});
  try {
    program.build();
  } catch (const cl::Error &) {
    std::cerr << program.build_log(device);
    throw;
  }
  const auto kernel = program.create_kernel("add");

  std::vector<float> left(count), right(count), sum(count);
  for (size_t i = 0; i < count; i++) {
    left[i] = i;
    right[i] = 2 * i;
  }
  const size_t size = count * sizeof(float);
  const auto left_buffer = context.create_buffer_from(left);
  const auto right_buffer = context.create_buffer_from(right);
  const auto sum_buffer = context.create_buffer(cl::MemFlags::write_only, size);

  kernel.set_arg_mem(0, left_buffer);
  kernel.set_arg_mem(1, right_buffer);
  kernel.set_arg_mem(2, sum_buffer);
  queue.enqueue_nd_range_kernel(kernel, {}, {count});
  queue.enqueue_read_buffer(sum_buffer, CL_BLOCKING, 0, size, sum.data());

  size_t good = 0;
  for (size_t i = 0; i < count; i++) {
    good += sum[i] == left[i] + right[i];
  }
  std::cout << good << " of " << count << " sums are right on " << device.name() << '\n';
  return good == count ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
