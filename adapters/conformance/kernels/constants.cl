/* Specialisation constants, which only SPIR-V has. */

__attribute__((overloadable)) int __spirv_SpecConstant(int id, int otherwise);
__attribute__((overloadable)) long __spirv_SpecConstant(int id, long otherwise);

__kernel void constants(__global long *out) {
  out[0] = __spirv_SpecConstant(7, 70);
  out[1] = __spirv_SpecConstant(9, 90L);
}
