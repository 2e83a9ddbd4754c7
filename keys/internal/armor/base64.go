package armor

import (
	"bytes"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// The alphabet of RFC 4648, section 4, is computed, never looked up.

// digitValue returns the six bits that c stands for, and whether it is a digit.
func digitValue(c byte) (byte, ct.Choice) {
	upper, lower, decimal := between(c, 'A', 'Z'), between(c, 'a', 'z'), between(c, '0', '9')
	plus, slash := is(c, '+'), is(c, '/')
	v := ct.Select(upper, c-'A', 0)
	v = ct.Select(lower, c-'a'+26, v)
	v = ct.Select(decimal, c-'0'+52, v)
	v = ct.Select(plus, 62, v)
	v = ct.Select(slash, 63, v)
	return v, upper | lower | decimal | plus | slash
}

// digitFor returns the digit for v, which is below 64.
func digitFor(v byte) byte {
	c := v + 'A'
	c = ct.Select(between(v, 26, 51), v-26+'a', c)
	c = ct.Select(between(v, 52, 61), v-52+'0', c)
	c = ct.Select(is(v, 62), '+', c)
	return ct.Select(is(v, 63), '/', c)
}

// appendBase64 appends data in base64, padded.
func appendBase64(out, data []byte) []byte {
	var pending uint32
	bits := 0
	for _, b := range data {
		pending = pending<<8 | uint32(b)
		for bits += 8; bits >= 6; bits -= 6 {
			out = append(out, digitFor(byte(pending>>(bits-6))&63))
		}
	}
	if bits > 0 {
		out = append(out, digitFor(byte(pending<<(6-bits))&63))
		out = append(out, "=="[:(6-bits)/2]...)
	}
	return out
}

// decodeDigits decodes the given number of digits, which are the characters of
// text that classes marks so.
func decodeDigits(text, classes []byte, digits int) []byte {
	out := make([]byte, 0, digits*3/4) // never grows, so it leaves no copy
	var pending uint32
	bits := 0
	for i, class := range classes {
		if class != digit {
			continue
		}
		v, _ := digitValue(text[i])
		pending = pending<<6 | uint32(v)
		if bits += 6; bits >= 8 {
			bits -= 8
			out = append(out, byte(pending>>bits))
		}
	}
	return out
}

// DecodeBare decodes a text that is only base64, padded or not, among blanks,
// line ends and quotes. The caller wipes the result. For any other text it
// returns nil, and reveals no more than that: it may be a raw key.
func DecodeBare(text []byte) []byte {
	const allowed = blanks + "\r\n=\"'\\"
	valid := ct.Choice(1)
	for _, c := range text {
		_, ok := digitValue(c)
		for j := range len(allowed) {
			ok |= is(c, allowed[j])
		}
		valid &= ok
	}
	if valid == 0 { //ct:declassify the verdict on a file's encoding
		return nil
	}
	classes := classify(text)
	if _, after, _ := bytes.Cut(classes, []byte("=")); bytes.IndexByte(after, digit) >= 0 {
		return nil
	}
	return decodeDigits(text, classes, bytes.Count(classes, []byte{digit}))
}
