package armor

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// headersEnd returns the offset after the leading lines that hold a colon.
func (b Block) headersEnd() int {
	offset, colon, digits := 0, false, false
	for i, class := range b.classes {
		colon, digits = colon || class == ':', digits || class == digit
		if endsLine(b.classes, i) || i == len(b.classes)-1 {
			if digits && !colon {
				return offset
			}
			offset, colon, digits = i+1, false, false
		}
	}
	return 0 // With no line after them, they were not headers.
}

// CutDEKInfo returns the value of the header of RFC 1421's encryption, as
// "CIPHER,IV" in capitals, and the block that follows it. The value is "" if the
// block has no such header. The header need not have a line to itself.
func (b Block) CutDEKInfo() (value string, rest Block, err error) {
	const name = "DEK-INFO"
	for i, class := range b.classes {
		if class == ':' && i >= len(name) && hasPrefixFold(b.body[i-len(name):], name) {
			return b.from(i + 1).cutCipherAndIV()
		}
	}
	return "", b, nil
}

func (b Block) cutCipherAndIV() (value string, rest Block, err error) {
	const maxCipher, desIV, aesIV = 24, 16, 32
	cipher := b.trimmed()
	n := cipher.span("A-")
	comma := cipher.from(n).trimmed()
	if n > maxCipher || !HasPrefix(comma.body, ",") {
		return "", b, b.errDEKInfo()
	}
	iv := comma.from(1).trimmed()
	size := iv.span("A")
	if size > aesIV { // The line ends are lost, and the base64 follows at once.
		if size = aesIV; hasPrefixFold(cipher.body, "DES") {
			size = desIV
		}
	}
	valid := ct.Choice(1)
	for _, c := range iv.body[:size] {
		valid &= between(c, '0', '9') | between(upper(c), 'A', 'F')
	}
	if valid == 0 { //ct:declassify the verdict on a header's characters
		return "", b, b.errDEKInfo()
	}
	cipherName := cipher.body[:n] //ct:declassify a format's tag: the name of a cipher
	ivDigits := iv.body[:size]    //ct:declassify an IV is published with its ciphertext
	return strings.ToUpper(string(cipherName) + "," + string(ivDigits)), iv.from(size), nil
}

func (b Block) errDEKInfo() error {
	return fmt.Errorf("keys: the DEK-Info header of the %s block on line %d is not a cipher's name and a hexadecimal IV", b.Label, b.Line)
}

// span counts the leading characters that are of the given classes.
//
//ct:public classes
func (b Block) span(classes string) int {
	return len(b.classes) - len(bytes.TrimLeft(b.classes, classes))
}

func (b Block) trimmed() Block { return b.from(b.span(" ")) }

// from drops the first n characters of the body.
//
//ct:public n
func (b Block) from(n int) Block {
	for i := range n {
		if endsLine(b.classes, i) {
			b.droppedLines++
		}
	}
	b.body, b.classes = b.body[n:], b.classes[n:]
	return b
}
