package keys

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// This file tells the forms of a file apart, by their tags alone, and names
// those that the package does not read.

const (
	maxFileSize = 1 << 20
	javaMagic   = "\xfe\xed\xfe\xed"
)

// checkFile refuses a file of the wrong size, or in a binary form that we lack.
func checkFile(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("keys: the file is empty")
	case len(data) > maxFileSize:
		return fmt.Errorf("keys: the file has %d bytes, over the limit of 1 MiB", len(data))
	case armor.HasPrefix(data, javaMagic):
		return errors.New("keys: found a Java keystore, which is not supported; convert it with: " +
			"keytool -importkeystore -srckeystore OLD -destkeystore NEW -deststoretype PKCS12")
	}
	return nil
}

// isDER tells DER and BER from text, and reveals only that. The tag of a
// SEQUENCE is also the character '0', but no text goes on as a key or
// certificate does: with a long or indefinite length, an INTEGER, or a SEQUENCE
// that has such a length or starts with an INTEGER or an object identifier.
func isDER(data []byte) bool {
	var start [5]byte
	defer clear(start[:])
	copy(start[:], data)
	is := func(i int, tag der.Tag) ct.Choice { return ct.Equal(uint64(start[i]), uint64(tag)) }
	long := func(i int) ct.Choice { return ct.Less(uint64(start[i]-0x80), 9) }
	nested := is(2, der.Sequence) & (long(3) | is(4, der.Integer) | is(4, der.ObjectIdentifier))
	found := is(0, der.Sequence) & (long(1) | is(2, der.Integer) | nested)
	return found == 1 //ct:declassify whether a format's tags start the file
}

// decodeBare returns the file that data holds in base64 with no boundaries, which
// the caller wipes, or nil if it holds none.
func decodeBare(data []byte) []byte {
	if len(data) > maxFileSize {
		return nil
	}
	text := armor.Text(data)
	defer clear(text)
	file := armor.DecodeBare(text)
	inner := armor.Text(file)
	defer clear(inner)
	if isDER(file) || armor.HasPrefix(file, openSSHMagic) || armor.HasPrefix(file, javaMagic) || armor.Contains(inner, "-----") {
		return file
	}
	clear(file)
	return nil
}

// closeBare wipes what decodeBare returned, and tells a command in err which file to take.
func closeBare(file []byte, err *error) {
	clear(file)
	if *err != nil && strings.Contains((*err).Error(), " OLD ") {
		*err = fmt.Errorf("%w (OLD is the file with its base64 decoded)", *err)
	}
}

func filterBlocks(blocks []armor.Block, keep func(label string) bool) []armor.Block {
	var kept []armor.Block
	for _, block := range blocks {
		if keep(block.Label) {
			kept = append(kept, block)
		}
	}
	return kept
}

func isPrivateLabel(label string) bool {
	return strings.HasSuffix(label, "PRIVATE KEY") && foreignLabel(label) == ""
}

func isPublicLabel(label string) bool { return label == "PUBLIC KEY" || label == "RSA PUBLIC KEY" }

func isParametersLabel(label string) bool { return label == "EC PARAMETERS" }

func isCertificateLabel(label string) bool {
	return label == "CERTIFICATE" || label == "X509 CERTIFICATE"
}

// foreignLabel names a PEM block that we do not read and, after a semicolon,
// what to do about it. It returns "" for any other label.
func foreignLabel(label string) string {
	switch label {
	case "DSA PRIVATE KEY", "DSA PUBLIC KEY":
		return "a DSA key; DSA is not supported, so make a new key with: openssl genpkey -algorithm ed25519 -out NEW"
	case "CERTIFICATE REQUEST", "NEW CERTIFICATE REQUEST":
		return "a certificate request; take out its public key with: openssl req -pubkey -noout -in OLD -out NEW"
	case "TRUSTED CERTIFICATE":
		return "a certificate with OpenSSL's trust settings; convert it with: openssl x509 -in OLD -out NEW"
	case "PKCS7":
		return "a PKCS #7 bundle; take out its certificates with: openssl pkcs7 -print_certs -in OLD -out NEW"
	case "PGP PRIVATE KEY BLOCK", "PGP PUBLIC KEY BLOCK":
		return "an OpenPGP key; OpenPGP is not supported"
	case "TSS2 PRIVATE KEY":
		return "a key that only its TPM can use"
	}
	return ""
}

// foreignText is foreignLabel for text that is not PEM.
func foreignText(text []byte) string {
	switch {
	case armor.Contains(text, "PuTTY-User-Key-File-"):
		return "a PuTTY key; convert it with: puttygen OLD -O private-openssh-new -o NEW"
	case armor.Contains(text, "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY"):
		return "a private key in ssh.com's form; convert it with: puttygen OLD -O private-openssh-new -o NEW"
	case armor.HasPrefix(text, openSSHMagic):
		return "an OpenSSH private key"
	case armor.Contains(text, `"kty"`):
		return "a JSON Web Key; export the key as PEM"
	}
	return ""
}

// errNotFound says what a text file holds in place of what was wanted.
func errNotFound(wanted string, text []byte, blocks []armor.Block) error {
	found := describeBlocks(blocks)
	if found == "" {
		found = describeText(text)
	}
	what, advice, hasAdvice := strings.Cut(found, "; ")
	if hasAdvice {
		advice = "; " + advice
	}
	return fmt.Errorf("keys: found %s where %s is wanted%s", what, wanted, advice)
}

func describeBlocks(blocks []armor.Block) string {
	const most = 3
	var found []string
	for _, block := range blocks {
		what := foreignLabel(block.Label)
		switch {
		case what != "":
			return what
		case isPrivateLabel(block.Label):
			what = "a private key"
		case isPublicLabel(block.Label):
			what = "a public key"
		case isCertificateLabel(block.Label):
			what = "a certificate"
		case block.Label == "":
			what = "a PEM block of another kind"
		default:
			what = fmt.Sprintf("a PEM block labelled %q", block.Label)
		}
		if len(found) < most && !slices.Contains(found, what) {
			found = append(found, what)
		}
	}
	return strings.Join(found, " and ")
}

func describeText(text []byte) string {
	if what := foreignText(text); what != "" {
		return what
	}
	if hasSSHKeyType(text) || armor.Contains(text, "---- BEGIN SSH2 PUBLIC KEY") {
		return "an OpenSSH public key"
	}
	// How a SEQUENCE of a key's length, OpenSSH's magic and PEM start in base64.
	for _, start := range []string{"MII", "MIG", "MIH", "MC4C", "MCow", "MHcC", "MFkw", "MHYw", "MDQC", "MFQC", "b3BlbnNzaC1r", "LS0tLS1CRUdJTi"} {
		if armor.HasPrefix(text, start) {
			return "base64 that is damaged, has other text after it, or was encoded twice"
		}
	}
	if armor.HasPrefix(text, "-") || armor.Contains(text, "--BEGIN") {
		return "a BEGIN boundary that is truncated, damaged or commented out"
	}
	return "neither PEM, DER nor an OpenSSH key; pass the contents of a key file, not its name"
}

func hasSSHKeyType(text []byte) bool {
	return armor.Contains(text, "ssh-rsa") || armor.Contains(text, "ssh-ed25519") ||
		armor.Contains(text, "ssh-dss") || armor.Contains(text, "ecdsa-sha2-")
}
