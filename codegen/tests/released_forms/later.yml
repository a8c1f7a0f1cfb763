doc: What has come since `abi.lock`, and so has only today's forms.

handles:
  box: Has one owner.
  buffer: Is named like one of the package's own types.

unions:
  mark: { fields: { letter: u8, number: u64 } }

callbacks:
  judge: { params: { number: u64 }, returns: u64 }
  baked:
    once: true
    params:
      hBox: { type: box, optional: true, owns: new }
      pWish: { type: string, optional: true }
      pData: opaque

functions:
  KilnFind: { implemented_by: loader, returns: { type: kiln, owns: permanent } }
  KilnBox: { params: { hKiln: kiln }, returns: { type: box, owns: new }, name: pack }
  BoxRelease: { params: { hBox: { type: box, owns: release } }, returns: void }
  KilnReleased: { params: { hKiln: kiln }, returns: u32 }
  KilnBake:
    params:
      hKiln: kiln
      pWish: { type: string, optional: true }
      pfnBaked: { type: baked, optional: true }
      pData: { type: opaque, data_of: pfnBaked }
  KilnJudge: { params: { hKiln: kiln, mark: mark, pfnJudge: judge }, returns: u64 }
  KilnMeasure: { params: { hKiln: kiln, pText: { type: string, todo: Can it be null? } }, returns: usize }
