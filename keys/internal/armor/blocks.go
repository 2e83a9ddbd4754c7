package armor

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A boundary is a BEGIN or END boundary, or the start of one.
//
//ct:public
type boundary struct {
	begins    bool
	label     string // "" if it may not be revealed
	closed    bool   // dashes follow the label
	leadsLine bool
	line      int // from 1; 0 stands for the end of the text
	from, to  int // in the text
}

// Blocks returns the PEM blocks of a text, in order. It skips whatever is
// between them: comments, and prose that only mentions a boundary. A boundary
// need not have a line to itself.
//
// A damaged block is returned too, and fails to decode, so that it matters only
// to a caller who wants its label. The error is for one that lost its label.
func Blocks(text []byte) ([]Block, error) {
	if !Contains(text, dashes) {
		return nil, nil // It may be a raw key, whose classes would tell too much.
	}
	classes := classify(text)
	bounds := findBoundaries(text, classes)
	var blocks []Block
	for i, b := range bounds {
		if !b.begins {
			if i > 0 && bounds[i-1].begins {
				continue
			}
			from := 0
			if i > 0 {
				from = bounds[i-1].to
			}
			before := classes[from:b.from]
			if b.leadsLine && isUnbroken(before) && slices.Contains(before, digit) || hasLongRun(before[max(0, len(before)-nearby):]) {
				err := fmt.Errorf("keys: the file is truncated or damaged: the END boundary on line %d has no BEGIN", b.line)
				blocks = append(blocks, Block{Label: b.label, Line: b.line, damage: err})
			}
			continue
		}
		next := boundary{begins: true, from: len(text)}
		if i+1 < len(bounds) {
			next = bounds[i+1]
		}
		found, err := Block{Label: b.label, Line: b.line, body: text[b.to:next.from], classes: classes[b.to:next.from]}.within(b, next)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, found...)
	}
	return blocks, nil
}

// within returns what the text between a BEGIN boundary and the next boundary
// amounts to: nothing, a block, or a damaged one under each label that it has.
func (b Block) within(first, next boundary) ([]Block, error) {
	near := b.classes
	if next.begins {
		near = near[:min(len(near), nearby)]
	}
	isKey := b.startsAsKey()
	if !isKey && !hasLongRun(near) && !b.isLaidOut(first, next) {
		return nil, nil
	}
	switch {
	case first.label == "":
		b.damage = fmt.Errorf("keys: the BEGIN boundary on line %d is truncated or damaged", first.line)
		if next.begins && (isKey || !first.closed) {
			return nil, b.damage
		}
	case next.begins:
		b.damage = fmt.Errorf("keys: the file is truncated: the %s block on line %d has no END boundary", b.Label, b.Line)
	case next.label != b.Label:
		b.damage = fmt.Errorf("keys: the END boundary on line %d is truncated, or is not that of the %s block", next.line, b.Label)
	}
	if next.begins || next.label == b.Label {
		return []Block{b}, nil
	}
	return []Block{b, {Label: next.label, Line: b.Line, damage: b.damage}}, nil
}

// isLaidOut reports whether a body with too little base64 to judge by stands as
// a block's does, and not as prose.
func (b Block) isLaidOut(first, next boundary) bool {
	if !first.closed {
		cutInLabel := next.line == 0 && len(b.classes) <= maxLabel && !bytes.ContainsAny(b.classes, "\r\n")
		return first.leadsLine && (cutInLabel || !next.begins && next.label != "")
	}
	firstLine := b.classes
	start := b.span("\r\n")
	if n := bytes.IndexAny(b.classes[start:], "\r\n"); n >= 0 {
		firstLine = b.classes[:start+n+1]
	}
	return first.leadsLine && (len(b.classes) == 0 && next.line == 0 || isUnbroken(firstLine))
}

// nearby is how far from a lone boundary its base64 may start: past the headers
// of an encrypted key.
const nearby = 200

// startsAsKey reports whether the body starts with the tag of a SEQUENCE, or as
// OpenSSH's magic does.
func (b Block) startsAsKey() bool {
	i := b.span(" \r\n")
	if !bytes.HasPrefix(b.classes[i:], []byte{digit, digit}) {
		return false
	}
	start := b.body[i:]
	tagged := is(start[0], 'M')&between(start[1], 'A', 'P') | startsWith(start, "b3")
	return tagged == 1 //ct:declassify whether a format's tag starts the text
}

// isUnbroken reports whether text is whole lines of one word each.
func isUnbroken(classes []byte) bool {
	return len(classes) > 0 && !slices.Contains(classes, blank) && bytes.ContainsAny(classes, "\r\n") &&
		(slices.Contains(classes, digit) || !slices.Contains(classes, other))
}

// hasLongRun reports whether more digits are together than in a word of prose.
// A run goes on over line ends, and is not in a comment.
func hasLongRun(classes []byte) bool {
	const long = 40
	run, comment := 0, false
	for _, class := range classes {
		switch {
		case class == '\n' || class == '\r':
			comment = false
		case class == digit && !comment:
			if run++; run == long {
				return true
			}
		default:
			run, comment = 0, comment || class == '#'
		}
	}
	return false
}

// findBoundaries returns the boundaries that are not in comments.
func findBoundaries(text, classes []byte) (bounds []boundary) {
	line, lineStart := 1, 0 // which is after the indentation
	for i := 0; i < len(text); i++ {
		switch {
		case endsLine(classes, i):
			line, lineStart = line+1, i+1
		case classes[i] == blank && i == lineStart:
			lineStart++
		case classes[i] == '-':
			b := boundary{begins: hasPrefixFold(text[i:], begin), leadsLine: i == lineStart, line: line, from: i, to: i + len(end)}
			if b.begins {
				b.to = i + len(begin)
			} else if !hasPrefixFold(text[i:], end) {
				continue
			}
			if isComment(text[lineStart:i], classes[lineStart:i]) {
				continue
			}
			if b.label, b.closed = readLabel(text[b.to:], classes[b.to:]); b.label != "" {
				b.to += len(b.label) + len(dashes)
			} else if b.closed {
				b.to += bytes.Index(classes[b.to:], []byte(dashes)) + len(dashes)
			}
			bounds, i = append(bounds, b), b.to-1
		}
	}
	return bounds
}

// isComment reports whether the text before a boundary on its line starts with
// '#' or ';', or is "// ". Slashes are digits too, so nothing longer is looked at.
func isComment(text, classes []byte) bool {
	return len(text) > 0 && (classes[0] == '#' || classes[0] == other && HasPrefix(text, ";")) ||
		string(classes) == "AA " && HasPrefix(text, "//")
}

// knownLabels are read in either case.
var knownLabels = [...]string{
	"PRIVATE KEY", "ENCRYPTED PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY", "DSA PRIVATE KEY", "OPENSSH PRIVATE KEY",
	"PUBLIC KEY", "RSA PUBLIC KEY", "CERTIFICATE", "X509 CERTIFICATE", "EC PARAMETERS",
}

// readLabel returns the label that text starts with, and whether dashes end it.
// One with lower case is "" unless it is known, so that base64 which has run
// into a damaged boundary is not revealed.
func readLabel(text, classes []byte) (label string, closed bool) {
	n := bytes.Index(classes[:min(len(classes), maxLabel+len(dashes))], []byte(dashes))
	if n < 0 || bytes.ContainsAny(classes[:n], "\r\n") {
		return "", false
	}
	if rest := text[n:]; hasPrefixFold(rest, end) || hasPrefixFold(rest, begin) {
		return "", false
	}
	for _, known := range knownLabels {
		if len(known) == n && hasPrefixFold(text, known) {
			return known, true
		}
	}
	valid := ct.Choice(1)
	for _, c := range text[:n] {
		valid &= between(c, ' ', '`')
	}
	if valid == 0 { //ct:declassify the verdict on a PEM label's characters
		return "", true
	}
	revealed := text[:n] //ct:declassify a PEM label is a format's tag
	return string(revealed), true
}
