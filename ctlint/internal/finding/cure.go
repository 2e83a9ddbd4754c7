package finding

import "regexp"

// callCures says what to do about a call, by the full name of the function. The
// first match counts.
var callCures = []struct {
	callee *regexp.Regexp
	cure   string
}{
	{regexp.MustCompile(`^((bytes|strings|slices|maps)\.(Equal|EqualFold|Compare)|reflect\.DeepEqual)(\[|$)`), "use subtle.ConstantTimeCompare"},
	{regexp.MustCompile(`^(bytes|strings)\.(Has|Trim|Cut)(Prefix|Suffix)$`), "slice at a public length and use subtle.ConstantTimeCompare"},
	{regexp.MustCompile(`^slices\.(Contains|Index)(\[|$)`), "compare with every element in constant time"},
	{regexp.MustCompile(`^(sort\.|slices\.(Sort|BinarySearch))`), "order by something public"},
	{regexp.MustCompile(`^[(*]*(bytes|strings|regexp|unicode|unicode/utf8)\.`), "treat it as opaque bytes of a public length"},
	{regexp.MustCompile(`^([(*]*(fmt|log|log/slog|errors|testing)\.|(panic|print|println)$)`), "leave the secret out of the text"},
	{regexp.MustCompile(`^[(*]*(encoding/(hex|base32|base64|pem|json|xml)|strconv|net/url)\.`), "keep it as raw bytes, or convert it with arithmetic and no table"},
	{regexp.MustCompile(`^crypto/\w+\.Verify`), "verify public data only"},
	{regexp.MustCompile(`^[(*]*crypto/(elliptic|dsa)\.`), "use crypto/ecdh, crypto/ecdsa or crypto/ed25519"},
	{regexp.MustCompile(`^[(*]*math/big\.`), "use fixed-width, constant-time arithmetic"},
	{regexp.MustCompile(`^[(*]*crypto/(des|rc4)\.`), "use AES-GCM or ChaCha20-Poly1305"},
}

// cure says what to do about the cause.
func (c Cause) cure() string {
	switch c.Kind {
	case VarTime, Unfollowed, LeakyCallee:
		for _, row := range callCures {
			if row.callee.MatchString(c.Name) {
				return row.cure
			}
		}
	case Condition:
		if c.Elementwise {
			return "compare with subtle.ConstantTimeCompare, or select with a mask"
		}
	case Unresolved:
		if c.Name == "" {
			return "call a known function, or put //ct:secret on the func type or field"
		}
	}
	return wording[c.Kind].cure
}
