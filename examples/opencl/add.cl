kernel void add(global const float *left, global const float *right, global float *sum) {
  size_t i = get_global_id(0);
  sum[i] = left[i] + right[i];
}
