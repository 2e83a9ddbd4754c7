package keys

import (
	"bytes"
	"crypto/elliptic"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/crypto/ssh"
)

// keyTexts are the files of one key, as other libraries write them.
type keyTexts struct {
	key                                     PublicKey
	private, public, cert, openSSH, sshLine string
}

func newKeyTexts(t testing.TB, first byte) keyTexts {
	k := sampleFrom(t, "Ed25519", first)
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	return keyTexts{
		key:     k.pub,
		private: blockText("PRIVATE KEY", stdPKCS8(t, k)),
		public:  blockText("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(k.std.Public()))),
		cert:    blockText("CERTIFICATE", must(x509.CreateCertificate(nil, template, template, k.std.Public(), k.std))),
		openSSH: string(pem.EncodeToMemory(must(ssh.MarshalPrivateKey(k.std, "")))),
		sshLine: string(ssh.MarshalAuthorizedKey(sshPublicOf(t, k))),
	}
}

func blockText(label string, body []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: body}))
}

func blockBody(text string) string {
	block, _ := pem.Decode([]byte(text))
	return string(block.Bytes)
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func rewrapped(text string, width int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	out := lines[0] + "\n"
	for line := range slices.Chunk([]byte(strings.Join(lines[1:len(lines)-1], "")), width) {
		out += string(line) + "\n"
	}
	return out + lines[len(lines)-1] + "\n"
}

// savedAsText returns a file in the ways in which editors save any text.
func savedAsText(s string) map[string]string {
	lineEnds := func(with string) string { return strings.ReplaceAll(s, "\n", with) }
	return map[string]string{
		"as written":       s,
		"UTF-8 mark":       "\ufeff" + s,
		"CRLF":             lineEnds("\r\n"),
		"CR":               lineEnds("\r"),
		"UTF-16LE":         inUTF16("\ufeff# clé 鍵 🔑\r\n"+lineEnds("\r\n"), binary.LittleEndian),
		"UTF-16BE":         inUTF16("\ufeff"+s, binary.BigEndian),
		"bare UTF-16LE":    inUTF16(s, binary.LittleEndian),
		"bare UTF-16BE":    inUTF16(s, binary.BigEndian),
		"indented":         " \t" + lineEnds("\n \t"),
		"trailing spaces":  lineEnds(" \t\n"),
		"blank lines":      "\n" + lineEnds("\n\n"),
		"no final newline": strings.TrimSpace(s),
	}
}

var boundaryText = regexp.MustCompile(`-----.*-----`)

// savedAsPEM adds what befalls a PEM block. stranger is another key's.
func savedAsPEM(s, stranger string) map[string]string {
	files := savedAsText(s)
	files["no-break spaces"] = strings.ReplaceAll(s, "\n", "\n\u00a0\u00a0")
	files["one line"] = strings.ReplaceAll(s, "\n", " ")
	files["no line ends"] = strings.ReplaceAll(s, "\n", "")
	files["JSON"] = `{"key": "` + strings.ReplaceAll(s, "\n", `\r\n`) + `"}`
	files["short lines"] = rewrapped(s, 7)
	files["long lines"] = rewrapped(s, 1000)
	files["header"] = strings.Replace(s, "\n", "\nComment: a key\n\n", 1)
	files["Bag Attributes"] = "Bag Attributes\n    localKeyID: 01 00\nKey Attributes: <No Attributes>\n" + s
	files["text around"] = "0 0 starts like DER\n----------\n" + s + "-- \nthe end\x00"
	files["parameters"] = blockText("EC PARAMETERS", []byte("\x06\x05\x2b\x81\x04\x00\x22")) + s
	files["old key commented out"] = "# " + strings.ReplaceAll(stranger, "\n", "\n# ") + "\n" + s
	files["lower case"] = boundaryText.ReplaceAllStringFunc(s, strings.ToLower)
	for _, mark := range []string{"; ", "// "} {
		files["old key after "+mark] = mark + strings.ReplaceAll(stranger, "\n", "\n"+mark) + "\n" + s
	}
	for name, text := range neighbours {
		files["after "+name], files["before "+name] = text+s, s+text
	}
	files["twice"] = strings.TrimSpace(s) + s
	files["1 MiB"] = s + strings.Repeat("\n", maxFileSize-len(s))
	if testing.Short() {
		delete(files, "1 MiB")
	}
	return files
}

func TestPrivateKeyOpensAsSaved(t *testing.T) {
	a, b := newKeyTexts(t, 1), newKeyTexts(t, 2)
	for _, files := range []map[string]string{
		savedAsPEM(a.private, b.private),
		savedAsPEM(a.openSSH, b.openSSH),
		savedBare(blockBody(a.private)), savedBare(blockBody(a.openSSH)), savedBare(a.cert + a.private),
		{
			"DER":          blockBody(a.private),
			"chain before": a.cert + b.cert + a.private,
			"chain after":  a.private + a.cert + b.cert,
			"issuer first": b.cert + a.cert + a.private,
			"public half":  a.public + a.private,
			"two forms":    a.private + a.openSSH,
		},
	} {
		for name, file := range files {
			data := []byte(file)
			if key, err := ParsePrivateKey(data); err != nil || !a.key.Equal(key.Public()) {
				t.Errorf("%s: the wrong key, or error %v", name, err)
			}
			if string(data) != file {
				t.Errorf("%s: the input was changed", name)
			}
		}
	}
}

func TestPublicKeyOpensAsSaved(t *testing.T) {
	a, b := newKeyTexts(t, 1), newKeyTexts(t, 2)
	for _, files := range []map[string]string{
		savedAsPEM(a.public, b.public),
		savedAsPEM(a.cert, b.cert),
		savedAsText(a.sshLine),
		savedBare(blockBody(a.public)), savedBare(blockBody(a.cert)), savedBare(a.cert),
		{
			"DER":              blockBody(a.public),
			"DER certificate":  blockBody(a.cert),
			"chain":            a.cert + b.cert,
			"key and chain":    a.private + a.cert + b.cert,
			"key and its half": a.private + a.public,
			"key and its line": a.openSSH + a.sshLine,
		},
	} {
		for name, file := range files {
			if key, err := ParsePublicKey([]byte(file)); err != nil || !a.key.Equal(key) {
				t.Errorf("%s: the wrong key, or error %v", name, err)
			}
		}
	}
}

func TestCertificatesComeInOrder(t *testing.T) {
	a, b := newKeyTexts(t, 1), newKeyTexts(t, 2)
	first, second := blockBody(a.cert), blockBody(b.cert)
	for _, file := range []string{a.cert + a.private + b.cert, first + second, inBase64(first + second), inBase64(a.cert + b.cert)} {
		chain, err := certificates([]byte(file))
		if err != nil || len(chain) != 2 || string(chain[0]) != first || string(chain[1]) != second {
			t.Errorf("got %d certificates, error %v", len(chain), err)
		}
	}
}

func TestWrongFileIsNamed(t *testing.T) {
	a, b := newKeyTexts(t, 1), newKeyTexts(t, 2)
	private := func(data []byte) error { _, err := ParsePrivateKey(data); return err }
	public := func(data []byte) error { _, err := ParsePublicKey(data); return err }
	chain := func(data []byte) error { _, err := certificates(data); return err }
	relabelled := func(label string) string { return strings.ReplaceAll(a.private, "PRIVATE KEY", label) }
	digits := strings.Split(a.private, "\n")[1]
	for i, c := range []struct {
		parse      func([]byte) error
		file, want string
	}{
		{private, "", "empty"},
		{private, "server.key", "not its name"},
		{private, strings.Repeat(" ", maxFileSize+1), "1 MiB"},
		{private, a.public, "found a public key"},
		{private, a.sshLine, "found an OpenSSH public key"},
		{private, a.cert + b.cert, "found a certificate"},
		{private, a.private + b.private, "two different private keys, on lines 1 and 4"},
		{private, a.private + b.openSSH, "two different private keys"},
		{private, strings.Repeat(a.private, maxPrivateBlocks+1), "5 private key blocks"},
		{private, a.private + b.public, "public key on line 4 does not match"},
		{private, a.private + b.cert, "certificate on line 4 does not match"},
		{private, a.private + blockText("CERTIFICATE", []byte(blockBody(a.cert)[:100])), "truncated"},
		{private, a.private + b.private[:40], "truncated"},
		{private, digits[:40], "truncated"},
		{private, digits[:40] + "*" + digits[41:], "base64 that is damaged"},
		{private, inBase64(inBase64(a.private)), "neither PEM"},
		{private, inBase64(strings.Repeat("k", 32)), "neither PEM"},
		{private, strings.Replace(a.private, "\n", "\nDEK-Info:\n", 1), "DEK-Info header"},
		{private, relabelled("DSA PRIVATE KEY"), "a DSA key"},
		{private, relabelled("PGP PRIVATE KEY BLOCK"), "OpenPGP"},
		{private, relabelled("EC PARAMETERS"), `labelled "EC PARAMETERS"`},
		{private, "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n", "puttygen"},
		{private, `{"kty":"OKP"}`, "JSON Web Key"},
		{private, "\x30\x08\x02\x01\x03\x30\x03\x06\x01\x00", "malformed PKCS #12"},
		{private, "\xfe\xed\xfe\xed\x00", "keytool"},
		{public, strings.Repeat(" ", maxFileSize+1), "1 MiB"},
		{public, a.private, "found a private key"},
		{public, a.openSSH, "found a private key"},
		{public, digits, "found a PKCS #8 private key"},
		{public, blockBody(a.openSSH), "found an OpenSSH private key"},
		{public, relabelled("PUBLIC KEY"), "found a PKCS #8 private key"},
		{public, a.public + b.public, "two different public keys"},
		{public, a.public + b.cert, "two different public keys"},
		{public, relabelled("CERTIFICATE REQUEST"), "openssl req -pubkey"},
		{public, "ssh-ed25519\n", "truncated"},
		{chain, strings.Repeat(" ", maxFileSize+1), "1 MiB"},
		{chain, a.private + a.public, "found a private key and a public key where a certificate is wanted"},
		{chain, blockBody(a.private), "found a PKCS #8 private key"},
		{chain, blockBody(a.public), "found a public key"},
		{chain, blockBody(a.cert)[:100], "truncated"},
		{chain, relabelled("PKCS7"), "openssl pkcs7"},
	} {
		err := c.parse([]byte(c.file))
		if err == nil || !strings.HasPrefix(err.Error(), "keys: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		} else if strings.Contains(err.Error(), digits[24:32]) {
			t.Errorf("case %d: the error quotes the key: %v", i, err)
		}
	}
}

func TestOnlyAnSSHKeyBecomesPublic(t *testing.T) {
	a := newKeyTexts(t, 1)
	revealed := func(text string) (fields []string) {
		for _, key := range findSSHKeys([]byte(text)) {
			fields = append(fields, key.algorithm, key.encoded)
		}
		return fields
	}
	line := `command="echo \"a b\"" ` + strings.TrimSpace(a.sshLine) + " a comment\n"
	for _, private := range []string{
		a.openSSH, strings.Split(a.private, "\n")[1], "# " + strings.ReplaceAll(a.openSSH, "\n", "\n# "), blockBody(a.openSSH),
	} {
		if got := revealed(private); len(got) != 0 {
			t.Errorf("revealed %q", got)
		}
		if got := revealed(private + "\r" + line + private); !slices.Equal(got, strings.Fields(a.sshLine)[:2]) {
			t.Errorf("revealed %q, want only the algorithm and the public key", got)
		}
	}
}

func TestKeyPairSkipsTheKeyFilesCertificates(t *testing.T) {
	a, b := newKeyTexts(t, 1), newKeyTexts(t, 2)
	if _, err := X509KeyPair([]byte(a.cert), []byte(a.private+b.cert)); err != nil {
		t.Error(err)
	}
}

func TestEveryCutOfAFileIsCalledTruncated(t *testing.T) {
	a := newKeyTexts(t, 1)
	for _, file := range []string{strings.TrimSpace(a.private), blockBody(a.private)} {
		for n := 3; n < len(file); n++ {
			if _, err := ParsePrivateKey([]byte(file[:n])); err == nil || !strings.Contains(err.Error(), "truncated") {
				t.Errorf("%d of %d bytes: got %v", n, len(file), err)
			}
		}
	}
}

// FuzzKeyFile checks that any file gives a key or an error of ours, and stays
// as it was.
func FuzzKeyFile(f *testing.F) {
	a := newKeyTexts(f, 1)
	for _, file := range []string{
		a.private + a.public + a.cert, a.openSSH, a.sshLine, inUTF16(a.private, binary.LittleEndian),
		blockBody(a.private), blockBody(a.public), blockBody(a.cert),
		inBase64(blockBody(a.private)), `"` + inBase64(blockBody(a.openSSH)) + `"`, inBase64(a.cert),
		neighbours["prose"] + boundaryText.ReplaceAllStringFunc(a.private, strings.ToLower) + neighbours["OpenVPN"],
		strings.Replace(a.private, "\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: DES-CBC,0011223344556677\n\n", 1),
		string(spell(elliptic.P224()).sec1(sample(f, "P-224"))), string(spell(elliptic.P256()).spki(sample(f, "P-256"))),
	} {
		f.Add([]byte(file))
	}
	for _, name := range []string{"ML-KEM-512", "ML-DSA-44"} {
		p := partsOf(sample(f, name))
		f.Add([]byte(blockText("PRIVATE KEY", p.pkcs8(bothForm(p.seed, p.long))) + blockText("PUBLIC KEY", p.spki(p.public))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		check := func(got bool, err error) {
			t.Helper()
			if got == (err != nil) || err != nil && !strings.HasPrefix(err.Error(), "keys: ") {
				t.Fatalf("result: %t, error: %v", got, err)
			}
		}
		private, err := ParsePrivateKey(data)
		check(private != nil, err)
		public, err := ParsePublicKey(data)
		check(public != nil, err)
		chain, err := certificates(data)
		check(len(chain) > 0, err)
		if !bytes.Equal(data, before) {
			t.Fatal("the input was changed")
		}
	})
}
