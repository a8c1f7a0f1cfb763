# yaml-language-server: $schema=../generated/schema/topic.schema.json
enums:
  device_info:
    extend: true
    values:
      USM_P2P_SUPPORT_EXP: { value: 0x4000, type: boolean }

  exp_peer_info:
    values:
      UR_PEER_ACCESS_SUPPORT: { value: 0, type: int }
      UR_PEER_ATOMICS_SUPPORT: { value: 1, type: int }

functions:
  UsmP2PEnablePeerAccessExp:
    params: { commandDevice: device, peerDevice: device }
    errors: { ADAPTER_SPECIFIC: "" }

  UsmP2PDisablePeerAccessExp:
    params: { commandDevice: device, peerDevice: device }
    errors: { ADAPTER_SPECIFIC: "" }

  UsmP2PPeerAccessGetInfoExp:
    params:
      commandDevice: device
      peerDevice: device
      propName: exp_peer_info
      propSize: usize
      pPropValue: { type: bytes, dir: out, optional: true, len: propSize, typed_by: propName }
      pPropSizeRet: { type: usize, dir: out, optional: true, total_of: pPropValue }
    rules:
      INVALID_SIZE: propSize == 0 and pPropValue != null
      INVALID_NULL_POINTER:
        - propSize != 0 and pPropValue == null
        - pPropValue == null and pPropSizeRet == null
    errors: { UNSUPPORTED_ENUMERATION: "", ADAPTER_SPECIFIC: "" }
