doc: &about Anchors.
namespace: *abuot
handles: { <<: text }
