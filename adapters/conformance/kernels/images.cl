/* Kernels on 2-D images of four 32-bit channels. images.ptx has the same two. */

__kernel void read_pixels(__global uint4 *out, __read_only image2d_t image, sampler_t sampler) {
  int x = get_global_id(0), y = get_global_id(1);
  out[y * get_global_size(0) + x] = read_imageui(image, sampler, (int2)(x, y));
}

__kernel void write_pixels(__write_only image2d_t image, uint salt) {
  int x = get_global_id(0), y = get_global_id(1);
  write_imageui(image, (int2)(x, y), (uint4)(x, y, salt, x + y));
}
