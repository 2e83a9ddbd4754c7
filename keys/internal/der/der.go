// Package der writes as much of DER (X.690) as key files need, and reads as
// much of BER.
//
// Tags and lengths leak, and steer the code. Contents do not, except through
// the methods of [Reader] that say so. DER drops an integer's leading zeros, so
// the length of a secret integer tells whether its top few bits are zero.
//
//ct:strict
package der

// A Tag is an element's identifier octet (X.690, section 8.1.2).
type Tag byte

// The universal tags.
const (
	Integer          Tag = 0x02
	BitString        Tag = 0x03
	OctetString      Tag = 0x04
	Null             Tag = 0x05
	ObjectIdentifier Tag = 0x06
	OctetPieces      Tag = OctetString | constructed
	Sequence         Tag = 0x30
	Set              Tag = 0x31
)

// The context-specific tags [0] and [1].
const (
	Constructed0 Tag = 0xa0
	Constructed1 Tag = 0xa1
	Primitive0   Tag = 0x80
	Primitive1   Tag = 0x81
)

const (
	// constructed in a tag says that the contents are elements.
	constructed = 0x20
	// longTag in a tag's low bits says that more octets of tag follow.
	longTag = 0x1f
	// longLength, plus a count, comes before that many octets of length.
	longLength = 0x80
)
