package sha3

import "math/bits"

// This file has the encodings of SP 800-185, section 2.3, with which cSHAKE
// puts its two strings before the message.

// maxEncoded is the most that leftEncode appends.
const maxEncoded = 9

// encodedWidth is the number of bytes in which left_encode writes x.
func encodedWidth(x uint64) int { return (bits.Len64(x|1) + 7) / 8 }

func leftEncode(b []byte, x uint64) []byte {
	width := encodedWidth(x)
	b = append(b, byte(width))
	for i := width - 1; i >= 0; i-- {
		b = append(b, byte(x>>(8*i)))
	}
	return b
}

func encodeString(b, s []byte) []byte { return append(leftEncode(b, 8*uint64(len(s))), s...) }

func encodePrefix(name, custom []byte) []byte {
	b := make([]byte, 0, 2*maxEncoded+len(name)+len(custom))
	return encodeString(encodeString(b, name), custom)
}

// validPrefix reports whether encodePrefix makes b from strings that are not
// both empty. It looks at their lengths only.
func validPrefix(b []byte) bool {
	name, b, nameOK := cutString(b)
	custom, b, customOK := cutString(b)
	return nameOK && customOK && len(b) == 0 && len(name)+len(custom) > 0
}

// cutString undoes encodeString at the start of b.
func cutString(b []byte) (s, rest []byte, ok bool) {
	if len(b) == 0 {
		return nil, nil, false
	}
	width := int(b[0]) //ct:declassify the width of a length in a saved state
	if width >= len(b) {
		return nil, nil, false
	}
	var bitLen uint64
	for _, digit := range b[1 : 1+width] {
		bitLen = bitLen<<8 | uint64(digit) //ct:declassify the length of N or S in a saved state
	}
	b = b[1+width:]
	if width != encodedWidth(bitLen) || bitLen%8 != 0 || bitLen/8 > uint64(len(b)) {
		return nil, nil, false
	}
	return b[:bitLen/8], b[bitLen/8:], true
}
