/* Keys, tokens and passwords, on libsodium. */
#pragma once

#include "base/buffer.h"

enum {
    KEY_BYTES = 32
};

/* A public key, a token, a password's key or the digest of one. All zeros means none. */
typedef struct Key {
    uint8_t bytes[KEY_BYTES];
} Key;

typedef struct KeyPair {
    Key public_key, secret_key;
} KeyPair;

typedef struct KeyText {
    char text[2 * KEY_BYTES + 1];
} KeyText;

Key key_random(void);
uint64_t seed_random(void);
KeyPair key_pair_from_seed(const Key *seed);

bool key_is_set(const Key *key);

/* Takes the same time whatever the keys. */
bool key_equals(const Key *a, const Key *b);

/* What the server keeps in place of a token or a password's key. */
Key key_digest(const Key *key);
Key bytes_digest(Bytes bytes);

/* Stretches a password with Argon2, salted by the server's public key. Clients do this, so that a guess costs the
 * guesser and the server never learns the password. It takes tens of milliseconds. An empty one gives no key. */
Key key_from_password(const char *password, const Key *server_key);

KeyText key_text(const Key *key);
bool key_from_text(const char *text, Key *key);
