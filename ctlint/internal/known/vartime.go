package known

// variableTime holds the closed packages whose work depends on the data throughout.
// Of the others it is only not known that they take constant time.
var variableTime = set(`encoding/asn1 encoding/base32 encoding/base64 encoding/gob encoding/hex
	encoding/json encoding/json/jsontext encoding/json/v2
	encoding/pem encoding/xml fmt log log/slog math/big net/url regexp strconv`)

// VariableTime reports whether the named function is in such a package.
func VariableTime(name string) bool { return variableTime[packageOf(name)] }
