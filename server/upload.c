#include "server/upload.h"

Upload upload_split(Buffer *bytes, size_t art_bytes)
{
    Buffer land = {0};
    buffer_append(&land, bytes->data, bytes->size - art_bytes);
    buffer_drop_front(bytes, land.size);
    Upload upload = {parcel_wrap(&land), art_bytes ? parcel_wrap(bytes) : NULL};
    buffer_destroy(bytes);
    return upload;
}

Upload upload_hold(const Upload *upload)
{
    return (Upload){parcel_hold(upload->land), parcel_hold(upload->art)};
}

void upload_release(Upload *upload)
{
    parcel_release(&upload->land);
    parcel_release(&upload->art);
}
