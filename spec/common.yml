# yaml-language-server: $schema=../generated/schema/topic.schema.json
doc: The macros, small types and parameter groups that every topic uses.

macros:
  MAKE_VERSION:
    doc: Packs a major and a minor number into one `ur_api_version_t`.
    params: [major, minor]
    cases: (((major) << 16) | ((minor) & 0x0000ffff))
  MAJOR_VERSION: { params: [version], cases: ((version) >> 16), doc: The number before the dot of a packed version. }
  MINOR_VERSION: { params: [version], cases: ((version) & 0x0000ffff), doc: The number after the dot of a packed version. }
  APICALL:
    doc: The calling convention of every function.
    cases: [{ body: __cdecl, if: defined(_WIN32) }, ""]
  APIEXPORT:
    doc: Makes an API function visible outside its library.
    cases:
      - { body: __declspec(dllexport), if: defined(_WIN32) }
      - { body: '__attribute__((visibility("default")))', if: __GNUC__ >= 4 }
      - ""
  DLLEXPORT:
    doc: Makes a table getter visible outside its library.
    cases:
      - { body: __declspec(dllexport), if: defined(_WIN32) }
      - { body: '__attribute__((visibility("default")))', if: __GNUC__ >= 4 }
      - ""
  BIT: { params: [i], cases: (1 << (i)), doc: The mask with only bit `i` set. }

aliases:
  boolean: { type: bool8, c_name: ur_bool_t, doc: "True or false, in one byte whatever the compiler." }
  native_handle:
    type: uintptr
    doc: A driver's own handle, as an integer. 0 can be a valid one.
    safety: It is a live object of the right driver and kind, which outlives the handle that is made of it.

enums:
  structure_type:
    doc: Says which struct a link of a chain is. Each struct's `tag` adds its value.

structs:
  base_properties:
    doc: The start of every struct in a chain that the callee may write to.
    fields:
      stype: { type: structure_type, role: tag, doc: Which struct this is. }
      pNext: { type: opaque, optional: true, role: next, doc: "A struct that extends this one, or null." }
  base_desc:
    doc: The start of every struct in a chain that the callee only reads.
    fields:
      stype: { type: structure_type, role: tag, doc: Which struct this is. }
      pNext: { type: const opaque, optional: true, role: next, doc: "A struct that extends this one, or null." }
  rect_offset:
    doc: The first corner of a box in a buffer or an image.
    fields:
      x: { type: u64, doc: "Bytes along a buffer's row, or pixels along an image's." }
      y: { type: u64, doc: Rows down. }
      z: { type: u64, doc: Slices in. }
  rect_region:
    doc: The extent of a box in a buffer or an image.
    fields:
      width: { type: u64, doc: "Bytes of a buffer's row, or pixels of an image's." }
      height: { type: u64, doc: Rows; 1 for a line. }
      depth: { type: u64, doc: Slices; 1 for a rectangle. }

formulas:
  pitch:
    doc: The bytes from one row or slice to the next, where 0 says that they are packed.
    params: { given: integer, packed: integer }
    value: if given != 0 then given else packed
  box_end:
    doc: The bytes up to and including the last of a box that starts at x, y and z. Its x and its width are in bytes.
    params: { x: integer, y: integer, z: integer, width: integer, height: integer, depth: integer, rowPitch: integer, slicePitch: integer }
    value: >-
      if width == 0 or height == 0 or depth == 0 then 0
      else x + width + (y + height - 1) * pitch(rowPitch, width)
      + (z + depth - 1) * pitch(slicePitch, pitch(rowPitch, width) * height)
  rect_end:
    doc: As `box_end`, for an offset and a region.
    params: { origin: rect_offset, region: rect_region, rowPitch: integer, slicePitch: integer }
    value: box_end(origin.x, origin.y, origin.z, region.width, region.height, region.depth, rowPitch, slicePitch)

groups:
  query:
    doc: Where a query's answer goes. Ask once for its size and again for its value, or once for both.
    params:
      propSize: { type: usize, doc: Bytes of room at `pPropValue`; 0 to ask only for the size. }
      pPropValue:
        { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName,
          doc: "Receives the answer, as the type that the query names." }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue, doc: Receives the answer's size in bytes. }
    rules:
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
      INVALID_SIZE: propSize == 0 and pPropValue != null
    errors:
      INVALID_SIZE: The answer does not fit, and nothing was written.
      UNSUPPORTED_ENUMERATION: The adapter does not answer this query.
