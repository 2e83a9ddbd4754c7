package keys

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// loadFile reads no more than it takes to see that a file is too long, into a
// buffer that never grows and so leaves no copies. The name came in the given
// argument.
//
//ct:public argument, name
func loadFile(argument, name string) ([]byte, error) {
	f, err := os.Open(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && mayHoldKey(unconfirmed(name)) {
		pathErr.Path = "(not shown)"
		return nil, fmt.Errorf("keys: %s looks like a file's contents, not its name; for contents, use X509KeyPair: %w", argument, err)
	}
	if err != nil {
		return nil, fmt.Errorf("keys: %w", err)
	}
	defer f.Close()
	data := make([]byte, maxFileSize+1)
	n, err := io.ReadFull(f, data)
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
		clear(data)
		return nil, fmt.Errorf("keys: %w", err)
	}
	return data[:n], nil
}

// unconfirmed returns what is left of a name after the directories that exist.
//
//ct:public name, return
func unconfirmed(name string) string {
	rest := name
	for i := range len(name) {
		if os.IsPathSeparator(name[i]) {
			if _, err := os.Stat(name[:i+1]); err != nil {
				break
			}
			rest = name[i+1:]
		}
	}
	return rest
}

// mayHoldKey reports whether a name could be a key in binary, PEM, base64 or
// hexadecimal. A line break after a real name does not count.
//
//ct:public name
func mayHoldKey(name string) bool {
	// The shortest key has 28 bytes: 38 digits of base64, or 56 hexadecimal ones.
	const minBytes, minBase64, minHex = 28, 38, 56
	name = strings.TrimSpace(name)
	binary := !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl)
	if binary && len(name) >= minBytes/2 || strings.Contains(name, "-----") {
		return true
	}
	// With an extension after them, hexadecimal digits are a fingerprint.
	if len(name)-len(strings.TrimRight(name, "0123456789abcdefABCDEF:,[]{}\"x ")) >= minHex {
		return true
	}
	// Two fifths of base64 are of each case, and far less of a name is in capitals.
	// Nor does a key end in an extension.
	if extension := len(name) - strings.LastIndexByte(name, '.'); extension <= len(name) && extension <= len(".pkcs8") {
		return false
	}
	var run, upper, lower int
	for _, c := range []byte(name) {
		switch {
		case 'A' <= c && c <= 'Z':
			upper++
		case 'a' <= c && c <= 'z':
			lower++
		case strings.IndexByte("0123456789+/-_%\\", c) < 0:
			run, upper, lower = -1, 0, 0
		}
		if run++; run >= minBase64 && 6*min(upper, lower) >= run {
			return true
		}
	}
	return false
}
