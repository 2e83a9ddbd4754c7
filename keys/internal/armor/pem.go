package armor

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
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
	Label string //ct:public
	Line  int    // of the BEGIN boundary, from 1

	body    []byte
	classes []byte //ct:public
}

// Blocks returns the PEM blocks of a text, in order. It skips whatever is
// between them, and lines there that start with '#'. A boundary need not have
// a line to itself.
func Blocks(text []byte) ([]Block, error) {
	if !Contains(text, dashes) {
		return nil, nil // It may be a raw key, whose classes would tell too much.
	}
	classes := classify(text)
	var (
		blocks    []Block
		label     string // of the open block, if any
		firstLine int
		bodyStart int
	)
	line, indent, comment := 1, true, false
	for i := 0; i < len(text); i++ {
		class := classes[i]
		if endsLine(classes, i) {
			line, indent, comment = line+1, true, false
			continue
		}
		comment = comment || indent && class == '#' && label == ""
		indent = indent && class == blank
		if comment || class != '-' {
			continue
		}
		switch {
		case HasPrefix(text[i:], begin):
			if label != "" {
				return nil, errNoEnd(label, firstLine)
			}
			i += len(begin)
			if label = readLabel(text[i:], classes[i:]); label == "" {
				return nil, fmt.Errorf("keys: the BEGIN boundary on line %d is truncated or damaged", line)
			}
			firstLine, bodyStart = line, i+len(label)+len(dashes)
			i = bodyStart - 1
		case HasPrefix(text[i:], end):
			if label == "" {
				return nil, fmt.Errorf("keys: the file is truncated or damaged: the END boundary on line %d has no BEGIN", line)
			}
			if !HasPrefix(text[i:], end+label+dashes) {
				return nil, fmt.Errorf("keys: the END boundary on line %d is truncated, or is not that of the %s block", line, label)
			}
			blocks = append(blocks, Block{label, firstLine, text[bodyStart:i], classes[bodyStart:i]})
			i += len(end) + len(label) + len(dashes) - 1
			label = ""
		}
	}
	if label != "" {
		return nil, errNoEnd(label, firstLine)
	}
	return blocks, nil
}

func errNoEnd(label string, line int) error {
	return fmt.Errorf("keys: the file is truncated: the %s block on line %d has no END boundary", label, line)
}

// endsLine reports whether character i is LF, or a CR that no LF follows.
func endsLine(classes []byte, i int) bool {
	return classes[i] == '\n' || classes[i] == '\r' && (i+1 == len(classes) || classes[i+1] != '\n')
}

// readLabel returns the label that text starts with, or "". It admits no lower
// case, so that base64 which has run into a damaged boundary is not revealed.
func readLabel(text, classes []byte) string {
	n := bytes.Index(classes[:min(len(classes), maxLabel+len(dashes))], []byte(dashes))
	if n < 0 {
		return ""
	}
	valid := ct.Choice(1)
	for _, c := range text[:n] {
		valid &= between(c, ' ', '`')
	}
	if valid == 0 { //ct:declassify the verdict on a PEM label's characters
		return ""
	}
	label := text[:n] //ct:declassify a PEM label is a format's tag
	return string(label)
}

// Encrypted reports whether the block has the header of RFC 1421's encryption.
func (b Block) Encrypted() bool {
	return slices.Contains(b.classes, ':') && Contains(b.body, "DEK-Info:")
}

// Decode returns the block's bytes, which the caller wipes. It skips headers.
func (b Block) Decode() ([]byte, error) {
	start, digits, padding, line := b.headersEnd(), 0, 0, b.Line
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

// headersEnd returns the offset after the leading lines that hold a colon.
func (b Block) headersEnd() int {
	offset := 0
	for line := range bytes.Lines(b.classes) {
		if !slices.Contains(line, ':') && slices.Contains(line, digit) {
			return offset
		}
		offset += len(line)
	}
	return 0 // With no line after them, they were not headers.
}
