package keys

import (
	"errors"
	"slices"

	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
)

// RFC 4716, section 3.2.
const (
	rfc4716Begin = "---- BEGIN SSH2 PUBLIC KEY ----"
	rfc4716End   = "---- END SSH2 PUBLIC KEY ----"
)

var (
	errRFC4716End  = errors.New("keys: the SSH2 public key is truncated: it has no END line")
	errRFC4716Many = errors.New("keys: found several SSH2 public keys on one line; pass one at a time")
	errRFC4716Body = errors.New("keys: the SSH2 PUBLIC KEY block holds no public key, or has a damaged header")
)

// readRFC4716 reads the block whose BEGIN marker is in the first line, and returns
// the lines after it. It reveals only the classes of the characters, unless the
// body starts as a public key does.
func readRFC4716(lines [][]byte) (key sshKeyText, rest [][]byte) {
	if armor.Contains(lines[0], rfc4716End) {
		key, after := readRFC4716Lines(splitSpeltLines(lines[0]))
		if slices.ContainsFunc(after, hasRFC4716Begin) {
			key = sshKeyText{refusal: errRFC4716Many}
		}
		return key, lines[1:]
	}
	return readRFC4716Lines(lines)
}

func hasRFC4716Begin(text []byte) bool { return armor.Contains(text, rfc4716Begin) }

func readRFC4716Lines(lines [][]byte) (key sshKeyText, rest [][]byte) {
	for len(lines) > 0 && !hasRFC4716Begin(lines[0]) {
		lines = lines[1:]
	}
	var body [][]byte
	continued := false
	for i := 1; i < len(lines); i++ {
		switch line := lines[i]; {
		case continued || len(body) == 0 && armor.Contains(line, ":"): // a header (section 3.3)
			continued = endsInBackslash(line)
		case armor.Contains(line, rfc4716End):
			return joinRFC4716(body), lines[i+1:]
		default:
			body = append(body, armor.Fields(line)...)
		}
	}
	return sshKeyText{refusal: errRFC4716End}, nil
}

func joinRFC4716(body [][]byte) sshKeyText {
	if len(body) == 0 || !armor.HasPrefix(body[0], sshBlobStart) {
		return sshKeyText{refusal: errRFC4716Body}
	}
	var encoded []byte
	for _, part := range body {
		published := part //ct:declassify the public key is published
		encoded = append(encoded, published...)
	}
	return sshKeyText{encoded: string(encoded)}
}

// endsInBackslash overlooks the blanks that an editor may have left after it.
func endsInBackslash(line []byte) bool {
	for i := len(line) - 1; i >= 0; i-- {
		if last := line[i:]; !armor.HasPrefix(last, " ") && !armor.HasPrefix(last, "\t") {
			return armor.HasPrefix(last, `\`)
		}
	}
	return false
}

// splitSpeltLines splits a line at the breaks that are spelt out in it, as in JSON.
func splitSpeltLines(line []byte) (lines [][]byte) {
	start := 0
	for i := 0; i < len(line); i++ {
		switch {
		case armor.HasPrefix(line[i:], `\\`):
			i++
		case armor.HasPrefix(line[i:], `\n`), armor.HasPrefix(line[i:], `\r`):
			if i > start {
				lines = append(lines, line[start:i])
			}
			i++
			start = i + 1
		}
	}
	return append(lines, line[start:])
}
