// Package armor reads and writes the text form of key files, PEM (RFC 7468),
// in constant time.
//
// Reading reveals the layout of a file: its encoding, its labels, and the class
// of each character. All 64 digits of base64 are one class, so two keys of one
// length that were saved in the same way cannot be told apart.
//
//ct:strict
package armor

import (
	"bytes"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Text returns a copy of a text file with no byte-order mark, and with UTF-16
// narrowed to a byte a character. The caller wipes it.
func Text(data []byte) []byte {
	switch {
	case HasPrefix(data, "\xef\xbb\xbf"):
		return bytes.Clone(data[3:])
	case HasPrefix(data, "\xff\xfe"):
		return narrow(data[2:], 0)
	case HasPrefix(data, "\xfe\xff"):
		return narrow(data[2:], 1)
	case startsWide(data, 0):
		return narrow(data, 0)
	case startsWide(data, 1):
		return narrow(data, 1)
	}
	return bytes.Clone(data)
}

// startsWide reports whether data starts like UTF-16 that lacks its mark. The
// low byte of each unit is at offset low.
func startsWide(data []byte, low int) bool {
	if len(data) < 4 {
		return false
	}
	wide := is(data[1-low]|data[3-low], 0) & is(data[low], 0).Not()
	return wide == 1 //ct:declassify the verdict on a file's encoding
}

// narrow turns UTF-16 into Latin-1, with '?' for the characters that it lacks.
// The standard library's decoder would branch on each one.
func narrow(data []byte, low int) []byte {
	text := make([]byte, len(data)/2)
	for i := range text {
		text[i] = ct.Select(is(data[2*i+1-low], 0), data[2*i+low], '?')
	}
	return text
}

// HasPrefix reports whether text starts with a format's tag, and reveals
// nothing else.
//
//ct:public tag
func HasPrefix(text []byte, tag string) bool {
	return len(text) >= len(tag) && startsWith(text, tag) == 1 //ct:declassify whether a format's tag starts the text
}

// hasPrefixFold is HasPrefix for text in either case, and a tag in capitals.
//
//ct:public tag
func hasPrefixFold(text []byte, tag string) bool {
	if len(text) < len(tag) {
		return false
	}
	var diff byte
	for i := range len(tag) {
		diff |= upper(text[i]) ^ tag[i]
	}
	return diff == 0 //ct:declassify whether a format's tag starts the text
}

func upper(c byte) byte { return ct.Select(between(c, 'a', 'z'), c-'a'+'A', c) }

// Contains reports whether text holds a format's tag, and reveals nothing
// else, not even where.
//
//ct:public tag
func Contains(text []byte, tag string) bool {
	var found ct.Choice
	for ; len(text) >= len(tag); text = text[1:] {
		found |= startsWith(text, tag)
	}
	return found == 1 //ct:declassify whether a format's tag is in the text
}

// Lines returns the lines of text that are not empty, without their ends. It
// reveals the class of each character.
func Lines(text []byte) (lines [][]byte) {
	start := 0
	for i, class := range append(classify(text), '\n') {
		if class == '\n' || class == '\r' {
			if i > start {
				lines = append(lines, text[start:i])
			}
			start = i + 1
		}
	}
	return lines
}

// Fields splits a line at its blanks. Those in double quotes are part of a field,
// and \" is not a quote. It reveals the class of each character, with the quote
// as one more.
func Fields(line []byte) (fields [][]byte) {
	start, quoted := 0, false
	classes := classify(line)
	for i, class := range classes {
		switch {
		case class == other && HasPrefix(line[i:], `"`):
			quoted = quoted != (i == 0 || classes[i-1] != '\\')
		case class == blank && !quoted:
			if i > start {
				fields = append(fields, line[start:i])
			}
			start = i + 1
		}
	}
	if start < len(line) {
		fields = append(fields, line[start:])
	}
	return fields
}

// startsWith needs a text that is at least as long as tag.
func startsWith(text []byte, tag string) ct.Choice {
	var diff byte
	for i := range len(tag) {
		diff |= text[i] ^ tag[i]
	}
	return is(diff, 0)
}

func is(c, want byte) ct.Choice { return ct.Equal(uint64(c), uint64(want)) }

func between(c, first, last byte) ct.Choice {
	return ct.Less(uint64(c-first), uint64(last-first)+1)
}

// The classes of characters. Each of punctuation is a class of its own.
const (
	digit       = 'A' // of base64
	blank       = ' '
	other       = '?'
	punctuation = "\n\r-=:#\\"

	// The last two make up the no-break space of text copied from a web page.
	blanks = " \t\v\f\xc2\xa0"
)

// classify returns the class of each character. The result is public, and the
// rest of the package finds its way by it.
func classify(text []byte) []byte {
	classes := make([]byte, len(text))
	for i, c := range text {
		_, isDigit := digitValue(c)
		class := ct.Select[byte](isDigit, digit, other)
		for j := range len(punctuation) {
			class = ct.Select(is(c, punctuation[j]), punctuation[j], class)
		}
		for j := range len(blanks) {
			class = ct.Select(is(c, blanks[j]), blank, class)
		}
		public := class //ct:declassify a key file's character classes
		classes[i] = public
	}
	// A key from JSON or an environment file has its line breaks spelt out.
	for i, class := range classes {
		if class == '\\' && (HasPrefix(text[i:], `\n`) || HasPrefix(text[i:], `\r`)) {
			classes[i], classes[i+1] = blank, blank
		}
	}
	return classes
}
