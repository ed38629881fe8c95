#include "proto/secrets.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    ARGON_PASSES = 3,
    ARGON_BYTES = 16 << 20,
};

_Static_assert(KEY_BYTES == crypto_kx_SEEDBYTES, "a seed");
_Static_assert(KEY_BYTES == crypto_kx_PUBLICKEYBYTES, "a public key");
_Static_assert(KEY_BYTES == crypto_kx_SECRETKEYBYTES, "a secret key");
_Static_assert(KEY_BYTES >= crypto_pwhash_SALTBYTES, "a key's first bytes are the salt");

/* Safe to repeat, from any thread. */
static void start_sodium(void)
{
    if (sodium_init() < 0)
        abort();
}

Key key_random(void)
{
    Key key;
    start_sodium();
    randombytes_buf(key.bytes, sizeof key.bytes);
    return key;
}

uint64_t seed_random(void)
{
    start_sodium();
    return randombytes_uniform(1000000000);
}

KeyPair key_pair_from_seed(const Key *seed)
{
    KeyPair pair;
    start_sodium();
    crypto_kx_seed_keypair(pair.public_key.bytes, pair.secret_key.bytes, seed->bytes);
    return pair;
}

bool key_is_set(const Key *key)
{
    return !sodium_is_zero(key->bytes, sizeof key->bytes);
}

bool key_equals(const Key *a, const Key *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

Key bytes_digest(Bytes bytes)
{
    Key digest;
    start_sodium();
    crypto_generichash(digest.bytes, sizeof digest.bytes, bytes.data, bytes.size, NULL, 0);
    return digest;
}

Key key_digest(const Key *key)
{
    return key_is_set(key) ? bytes_digest((Bytes){key->bytes, sizeof key->bytes}) : *key;
}

Key key_from_password(const char *password, const Key *server_key)
{
    Key key = {0};
    start_sodium();
    if (*password && crypto_pwhash(key.bytes, sizeof key.bytes, password, strlen(password), server_key->bytes,
                                   ARGON_PASSES, ARGON_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0)
        abort(); /* out of memory; going on would leave the door open */
    return key;
}

KeyText key_text(const Key *key)
{
    KeyText out;
    sodium_bin2hex(out.text, sizeof out.text, key->bytes, sizeof key->bytes);
    return out;
}

bool key_from_text(const char *text, Key *key)
{
    size_t length = 0;
    return sodium_hex2bin(key->bytes, sizeof key->bytes, text, strlen(text), " \r\n", &length, NULL) == 0 &&
           length == sizeof key->bytes;
}
