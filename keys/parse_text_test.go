package keys

import (
	"encoding/base64"
	"encoding/binary"
	"strings"
	"testing"
)

// neighbours are what may lie before or after a key, and is none.
var neighbours = map[string]string{
	"OpenVPN": "<tls-auth>\n-----BEGIN OpenVPN Static key V1-----\n" + strings.Repeat("00112233445566778899aabbccddeeff\n", 16) +
		"-----END OpenVPN Static key V1-----\n</tls-auth>\n",
	"a cut OpenVPN block": "-----BEGIN OpenVPN Static key V1-----\n" + strings.Repeat("00112233445566778899aabbccddeeff\n", 3),
	"PGP": "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nHello, world!\n-----BEGIN PGP SIGNATURE-----\n\n" +
		strings.Repeat("iQEz", 16) + "\n=njUN\n-----END PGP SIGNATURE-----\n",
	"a damaged block":  "-----BEGIN DH PARAMETERS-----\nMIIB*\n-----END X509 CRL-----\n",
	"a block's start":  "-----BEGIN DH PARAMETERS-----\nMIIBCAKC\n",
	"a block's end":    strings.Repeat("iQEz", 16) + "\n-----END X509 CRL-----\n",
	"prose":            "Paste all from -----BEGIN PRIVATE KEY----- to -----END PRIVATE KEY----- below.\n",
	"a quoted BEGIN":   "It starts with \"-----BEGIN PUBLIC KEY-----\", or with -----BEGIN CERTIFICATE-----\n",
	"a quoted END":     "The last line is -----END PRIVATE KEY-----.\n",
	"half a boundary":  "Look for the -----BEGIN line, and the -----END one.\n",
	"boundaries shown": "It starts with\n  -----BEGIN PRIVATE KEY-----\nand it ends with\n  -----END PRIVATE KEY-----\n",
	"a template":       "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----\n",
}

func inBase64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

// savedBare returns a file in base64 with no boundaries, in the ways people keep it.
func savedBare(file string) map[string]string {
	encoded := inBase64(file)
	wrapped := boundaryText.ReplaceAllString(blockText("K", []byte(file)), "")
	files := savedAsText(wrapped)
	files["one line"] = encoded
	files["unpadded"] = strings.TrimRight(encoded, "=")
	files["double quotes"] = ` "` + encoded + "\"\r\n"
	files["single quotes"] = "'" + encoded + "'"
	files["escaped"] = strings.NewReplacer("\n", `\n`, "/", `\/`).Replace(wrapped)
	files["UTF-16LE"] = inUTF16("\ufeff"+encoded, binary.LittleEndian) // with no comment
	return files
}

// Whichever character of a second key is lost or changed, and wherever it is
// cut, the first key is not returned as if it were the only one.
func TestDamagedSecondKeyIsNotSkipped(t *testing.T) {
	a, b := newKeyTexts(t, 1), newKeyTexts(t, 2)
	refused := func(file string) {
		t.Helper()
		if _, err := ParsePrivateKey([]byte(file)); err == nil {
			t.Errorf("opened %q", file)
		}
	}
	for _, second := range []string{b.private, strings.ReplaceAll(b.private, "\n", " "), strings.ReplaceAll(b.private, "\n", `\n`)} {
		for i := range len(second) {
			for _, damaged := range []string{second[:i] + second[i+1:], second[:i] + "*" + second[i+1:]} {
				refused(a.private + damaged)
				refused(damaged + "\n" + a.private)
			}
			if i >= len("-----BEGIN PRIVATE KEY-----\\nMC") {
				refused(a.private + second[:i])
				refused(second[:i] + "\n" + a.private)
			}
			if i <= len("-----BEGIN PRIVATE KEY-----\nMC4C") {
				refused(second[i:] + a.private)
			}
		}
	}
	for i := len("-----BEGIN "); i < len(b.private); i++ {
		refused(a.private + b.private[:i])
	}
}
