#include "link/udp.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

int udp_open(Address address, Error *error)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &(ENetAddress){address.host, address.port}) != 0) {
        error_set(error, "cannot open UDP %s: %s", address_text(address).text, strerror(errno));
        enet_socket_destroy(socket);
        return NONE;
    }
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, 1 << 20);
    return socket;
}

void udp_close(int socket)
{
    enet_socket_destroy(socket);
}

uint16_t udp_port(int socket)
{
    ENetAddress address = {0};
    enet_socket_get_address(socket, &address);
    return address.port;
}

void udp_send(int socket, Address to, Bytes bytes)
{
    enet_socket_send(socket, &(ENetAddress){to.host, to.port}, &(ENetBuffer){(void *)bytes.data, bytes.size}, 1);
}

bool udp_receive(int socket, Datagram *datagram)
{
    ENetAddress from = {0};
    int size = enet_socket_receive(socket, &from, &(ENetBuffer){datagram->data, sizeof datagram->data}, 1);
    datagram->address = (Address){from.host, from.port};
    datagram->size = (size_t)max_int(size, 0);
    return size > 0;
}
