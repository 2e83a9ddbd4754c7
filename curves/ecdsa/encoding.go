package ecdsa

// A form is an encoding of signatures. All that this file handles is public.
type form int

const (
	formDER   form = iota // SEQUENCE { r INTEGER, s INTEGER }, of RFC 3279
	formP1363             // r‖s
)

const (
	derInteger  = 0x02
	derSequence = 0x30
	// A length from 128 to 255 follows this byte. No signature is longer.
	derLongLength = 0x81
)

// maxEncodedSize bounds the length of a signature in either form: DER has up to
// three bytes before the sequence's contents, and three before each value.
const maxEncodedSize = 3 + 2*(3+maxSize)

func (f form) append(out []byte, sig *signature, size int) []byte {
	r, s := sig.r[:size], sig.s[:size]
	if f == formP1363 {
		return append(append(out, r...), s...)
	}
	var buf [2 * (3 + maxSize)]byte
	contents := appendInteger(appendInteger(buf[:0], r), s)
	out = append(out, derSequence)
	if len(contents) >= 0x80 {
		out = append(out, derLongLength)
	}
	return append(append(out, byte(len(contents))), contents...)
}

// appendInteger appends the shortest two's complement form of an unsigned value.
func appendInteger(out, value []byte) []byte {
	for len(value) > 1 && value[0] == 0 {
		value = value[1:]
	}
	if value[0] >= 0x80 {
		return append(append(out, derInteger, byte(len(value)+1), 0), value...)
	}
	return append(append(out, derInteger, byte(len(value))), value...)
}

func (f form) parse(b []byte, size int) (sig signature, ok bool) {
	if f == formP1363 {
		return parseP1363(b, size)
	}
	return parseDER(b, size)
}

func parseP1363(b []byte, size int) (sig signature, ok bool) {
	if len(b) != 2*size {
		return sig, false
	}
	copy(sig.r[:], b[:size])
	copy(sig.s[:], b[size:])
	return sig, true
}

// parseDER accepts exactly what formDER.append can write for that size.
func parseDER(b []byte, size int) (sig signature, ok bool) {
	contents, rest, ok := cutElement(b, derSequence)
	if !ok || len(rest) > 0 {
		return sig, false
	}
	if contents, ok = cutInteger(sig.r[:size], contents); !ok {
		return sig, false
	}
	contents, ok = cutInteger(sig.s[:size], contents)
	return sig, ok && len(contents) == 0
}

// cutElement splits off the element that b starts with, if it has that tag and
// its length is in the shortest form (X.690, section 10.1).
func cutElement(b []byte, tag byte) (contents, rest []byte, ok bool) {
	var length int
	switch {
	case len(b) < 2 || b[0] != tag:
		return nil, nil, false
	case b[1] < 0x80:
		length, b = int(b[1]), b[2:]
	case b[1] == derLongLength && len(b) > 2 && b[2] >= 0x80:
		length, b = int(b[2]), b[3:]
	default:
		return nil, nil, false
	}
	if length > len(b) {
		return nil, nil, false
	}
	return b[:length], b[length:], true
}

// cutInteger reads into out, which is zero, the INTEGER that b starts with. It
// must fit, not be negative, and have no needless byte (X.690, section 8.3.2).
func cutInteger(out, b []byte) (rest []byte, ok bool) {
	value, rest, ok := cutElement(b, derInteger)
	if !ok || len(value) == 0 || value[0] >= 0x80 {
		return nil, false
	}
	if len(value) > 1 && value[0] == 0 {
		if value = value[1:]; value[0] < 0x80 {
			return nil, false
		}
	}
	if len(value) > len(out) {
		return nil, false
	}
	copy(out[len(out)-len(value):], value)
	return rest, true
}
