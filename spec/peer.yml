# yaml-language-server: $schema=../generated/schema/topic.schema.json
doc: Direct access from one device to the memory of another.

enums:
  device_info:
    extend: true
    values:
      USM_P2P_SUPPORT_EXP: { value: 0x4000, type: boolean, doc: Whether the `urUsmP2P` functions work. }
  exp_peer_info:
    doc: What can be asked of the link from one device to another.
    values:
      UR_PEER_ACCESS_SUPPORT:
        { value: 0, type: int, c_name: UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT, doc: "1 if access can be enabled, else 0." }
      UR_PEER_ATOMICS_SUPPORT:
        { value: 1, type: int, c_name: UR_EXP_PEER_INFO_UR_PEER_ATOMICS_SUPPORT, doc: "1 if atomic operations work over the link, else 0." }

groups:
  peers:
    doc: One direction of the link between two devices.
    params:
      commandDevice: { type: device, doc: The device whose kernels do the access. }
      peerDevice: { type: device, doc: The device that holds the memory. }

functions:
  UsmP2PEnablePeerAccessExp:
    doc: Lets one device's kernels use another's allocations. The reverse needs a call of its own.
    with: [peers]
    errors:
      ADAPTER_SPECIFIC: The driver refused, as it may if access is on already.
  UsmP2PDisablePeerAccessExp:
    doc: Ends the access that `urUsmP2PEnablePeerAccessExp` gave. Copies between the two may still work.
    with: [peers]
    errors:
      ADAPTER_SPECIFIC: The driver refused, as it may if access was not on.
  UsmP2PPeerAccessGetInfoExp:
    doc: Answers one query about the link between two devices.
    params: { peers: group, propName: exp_peer_info }
    with: [query]
