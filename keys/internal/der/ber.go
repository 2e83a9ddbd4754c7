package der

import "github.com/ctcrypto/ctcrypto/internal/ct"

// This file has the forms of length and string that BER allows and DER does not.

// maxDepth bounds the nesting of indefinite lengths, and of a string's pieces.
const maxDepth = 32

// indefinite stands for the length of contents that end at two zeros.
const indefinite = -1

// cutHeader reads the tag and length at the front of b (X.690, sections 8.1.2
// and 8.1.3). A definite length is within rest.
func cutHeader(b []byte) (tag Tag, length int, rest []byte, err error) {
	if len(b) < 2 {
		return 0, 0, nil, ErrTruncated
	}
	tag = Tag(b[0])      //ct:declassify a format's tag
	size := uint64(b[1]) //ct:declassify a format's length
	rest = b[2:]
	switch {
	case tag&longTag == longTag:
		return 0, 0, nil, errLongTag
	case size == longLength && tag&constructed != 0:
		return tag, indefinite, rest, nil
	case size == longLength || size > longLength+8 || tag == 0 && size != 0:
		return 0, 0, nil, errLength
	case size > longLength:
		count := int(size - longLength)
		if count > len(rest) {
			return 0, 0, nil, ErrTruncated
		}
		size = bigEndian(rest[:count]) //ct:declassify a format's length
		rest = rest[count:]
	}
	if size > uint64(len(rest)) {
		return 0, 0, nil, ErrTruncated
	}
	return tag, int(size), rest, nil
}

// cutElement splits off the contents of the element at the front of b.
func cutElement(b []byte) (contents, rest []byte, err error) {
	_, length, b, err := cutHeader(b)
	if err != nil {
		return nil, nil, err
	}
	if length != indefinite {
		return b[:length:length], b[length:], nil
	}
	rest = b
	for depth := 1; depth > 0; {
		var tag Tag
		switch tag, length, rest, err = cutHeader(rest); {
		case err != nil:
			return nil, nil, err
		case tag == 0: // the end of contents, section 8.1.5
			depth--
		case length != indefinite:
			rest = rest[length:]
		case depth == maxDepth:
			return nil, nil, errDepth
		default:
			depth++
		}
	}
	length = len(b) - len(rest) - 2
	return b[:length:length], rest, nil
}

// Octets returns a copy of an OCTET STRING, which has the given primitive tag or
// is in pieces (X.690, section 8.7.3). The caller clears it if it is secret.
//
//ct:public tag
func (r *Reader) Octets(tag Tag) []byte {
	inPieces := r.Peek() == tag|constructed
	if inPieces {
		tag |= constructed
	}
	contents := r.Read(tag)
	joined := make([]byte, 0, len(contents)) // never grown, which would leave a copy
	if !inPieces {
		return append(joined, contents...)
	}
	for open := []*Reader{{contents, r.err}}; len(open) > 0; {
		switch inner := open[len(open)-1]; {
		case r.Err() != nil:
			clear(joined)
			return nil
		case len(inner.rest) == 0:
			open = open[:len(open)-1]
		case inner.Peek() != OctetPieces:
			joined = append(joined, inner.Read(OctetString)...)
		case len(open) == maxDepth:
			r.fail(errDepth)
		default:
			open = append(open, inner.Enter(OctetPieces))
		}
	}
	return joined
}

// SkipPadding passes over the rest of the input if that is all zeros and white
// space, as fixed-size storage and editors leave after DER.
func (r *Reader) SkipPadding() {
	all := ct.Choice(1)
	for _, b := range r.rest {
		c := uint64(b)
		all &= ct.Equal(c, 0) | ct.Equal(c, ' ') | ct.Less(c-'\t', '\r'-'\t'+1)
	}
	if all == 1 { //ct:declassify an accept or reject verdict
		r.rest = nil
	}
}
