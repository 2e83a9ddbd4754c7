package armor

import (
	"bytes"
	"fmt"
)

const (
	dashes   = "-----"
	begin    = dashes + "BEGIN "
	end      = dashes + "END "
	maxLabel = 64
)

// Encode returns der as a PEM block in the strict form of RFC 7468, section 3.
//
//ct:public label
func Encode(label string, der []byte) []byte {
	const perLine = 48 // bytes, which make 64 digits
	first, last := begin+label+dashes+"\n", end+label+dashes+"\n"
	lines := (len(der) + perLine - 1) / perLine
	out := make([]byte, 0, len(first)+65*lines+len(last)) // never grows, so it leaves no copy
	out = append(out, first...)
	for i := range lines {
		out = appendBase64(out, der[i*perLine:min((i+1)*perLine, len(der))])
		out = append(out, '\n')
	}
	return append(out, last...)
}

// A Block is a PEM block that is not yet decoded. It points into its text.
type Block struct {
	// Label is in capitals. It is "" for a label that has lower case and is not a key's.
	Label string //ct:public
	Line  int    // of the BEGIN boundary, from 1

	body         []byte
	classes      []byte //ct:public
	decoded      []byte // in place of body
	droppedLines int    // between the boundary and body
	damage       error  //ct:public
}

// Decoded returns a block whose bytes are those of a binary file.
//
//ct:public label
func Decoded(label string, data []byte) Block { return Block{Label: label, decoded: data} }

// endsLine reports whether character i is LF, or a CR that no LF follows.
func endsLine(classes []byte, i int) bool {
	return classes[i] == '\n' || classes[i] == '\r' && (i+1 == len(classes) || classes[i+1] != '\n')
}

// Decode returns the block's bytes, which the caller wipes. It skips headers.
func (b Block) Decode() ([]byte, error) {
	if b.damage != nil {
		return nil, b.damage
	}
	if b.decoded != nil {
		return bytes.Clone(b.decoded), nil
	}
	start, digits, padding, line := b.headersEnd(), 0, 0, b.Line+b.droppedLines
	for i, class := range b.classes {
		switch {
		case endsLine(b.classes, i):
			line++
		case i < start || class == blank || class == '\r':
		case class == '=':
			padding++
		case class == digit && padding == 0:
			digits++
		case class == digit:
			return nil, fmt.Errorf("keys: the %s block goes on after its base64 padding, on line %d", b.Label, line)
		default:
			return nil, fmt.Errorf("keys: the %s block has a character that is not base64 on line %d", b.Label, line)
		}
	}
	if digits == 0 {
		return nil, fmt.Errorf("keys: the %s block on line %d is empty", b.Label, b.Line)
	}
	if padding > 2 || (digits+padding)%4 != 0 {
		return nil, fmt.Errorf("keys: the base64 of the %s block on line %d is truncated or has stray characters", b.Label, b.Line)
	}
	return decodeDigits(b.body[start:], b.classes[start:], digits), nil
}
