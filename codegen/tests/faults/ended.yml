enums:
  kiln_info: { values: { HEAT: { type: u32, role: ended }, STAGE: { type: stage, role: ended } } }
  stage: { values: { HOT: It is firing., COLD: It has cooled. } }
