#include "finder/port_map.h"

#include "base/memory.h"
#include "base/text.h"
#include "link/clock.h"

#include <arpa/inet.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    SEARCH_MS = 2000,
    RENEW_MS = 20 * 60 * 1000,
    CLOSE_MS = 1000,
    POLL_MS = 20,
    ONLY_PERMANENT_LEASES = 725, /* a UPnP error */
};

static const char LEASE_SECONDS[] = "3600";

struct PortMap {
    atomic_int holders;
    atomic_bool is_closing;
    _Atomic PortMapState state;
    char port[8];
    Error text;
};

typedef struct Router {
    struct UPNPUrls urls;
    struct IGDdatas data;
    char own_host[64];
    char public_host[64];
} Router;

static void release(PortMap *map)
{
    if (--map->holders == 0)
        free(map);
}

static bool find_router(Router *router, Error *error)
{
    struct UPNPDev *devices = upnpDiscover(SEARCH_MS, NULL, NULL, UPNP_LOCAL_PORT_ANY, 0, 2, &(int){0});
#if MINIUPNPC_API_VERSION >= 18
    UPNP_GetValidIGD(devices, &router->urls, &router->data, router->own_host, sizeof router->own_host, NULL, 0);
#else
    UPNP_GetValidIGD(devices, &router->urls, &router->data, router->own_host, sizeof router->own_host);
#endif
    freeUPNPDevlist(devices);
    if (!router->urls.controlURL || !*router->data.first.servicetype)
        return error_set(error, "No router answered. Turn UPnP on in its settings");
    return true;
}

static bool is_in_network(struct in_addr address, const char *network, int prefix_bits)
{
    return ntohl(address.s_addr ^ inet_addr(network)) >> (32 - prefix_bits) == 0;
}

/* What a router reports while nobody has given it an address. */
static bool is_placeholder(struct in_addr address)
{
    return is_in_network(address, "0.0.0.0", 8) || is_in_network(address, "169.254.0.0", 16);
}

static bool is_private(struct in_addr address)
{
    return is_in_network(address, "10.0.0.0", 8) || is_in_network(address, "172.16.0.0", 12) ||
           is_in_network(address, "192.168.0.0", 16) || is_in_network(address, "100.64.0.0", 10);
}

static bool find_public_address(Router *router, Error *error)
{
    struct in_addr address;
    if (UPNP_GetExternalIPAddress(router->urls.controlURL, router->data.first.servicetype, router->public_host) !=
            UPNPCOMMAND_SUCCESS ||
        inet_pton(AF_INET, router->public_host, &address) != 1 || is_placeholder(address))
        return error_set(error, "The router does not know its internet address. Check that it is online");
    if (is_private(address))
        return error_set(error, "The router is behind another (its address is %s). Let a friend host",
                         router->public_host);
    return true;
}

static int add_mapping(const Router *router, const char *port, const char *lease)
{
    return UPNP_AddPortMapping(router->urls.controlURL, router->data.first.servicetype, port, port, router->own_host,
                               "Craterfall", "UDP", NULL, lease);
}

static bool map_port(const Router *router, const char *port, Error *error)
{
    int status = add_mapping(router, port, LEASE_SECONDS);
    if (status == ONLY_PERMANENT_LEASES)
        status = add_mapping(router, port, "0");
    const char *reason = strupnperror(status);
    return status == UPNPCOMMAND_SUCCESS || error_set(error, "The router refused (%s, %d). Allow UPnP in its settings",
                                                      reason ? reason : "error", status);
}

static void keep_open(PortMap *map, const Router *router)
{
    TEXT_FORMAT(map->text.message, "%s:%s", router->public_host, map->port);
    map->state = PORT_MAP_OPEN;
    for (Millis renewed = clock_now_ms(); !map->is_closing; clock_sleep_ms(POLL_MS)) {
        if (clock_now_ms() - renewed > RENEW_MS) {
            map_port(router, map->port, &(Error){0});
            renewed = clock_now_ms();
        }
    }
    UPNP_DeletePortMapping(router->urls.controlURL, router->data.first.servicetype, map->port, "UDP", NULL);
}

static void *run(void *argument)
{
    PortMap *map = argument;
    Router *router = NEW(Router);
    if (find_router(router, &map->text) && find_public_address(router, &map->text) && !map->is_closing &&
        map_port(router, map->port, &map->text)) {
        keep_open(map, router);
    } else {
        TEXT_APPEND(map->text.message, ", or forward UDP port %s to this machine by hand.", map->port);
        map->state = PORT_MAP_FAILED;
    }
    FreeUPNPUrls(&router->urls);
    free(router);
    release(map);
    return NULL;
}

PortMap *port_map_open(uint16_t port)
{
    PortMap *map = NEW(PortMap);
    map->holders = 2;
    TEXT_FORMAT(map->port, "%u", port);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, map) != 0)
        abort(); /* out of memory */
    pthread_detach(thread);
    return map;
}

PortMapState port_map_state(const PortMap *map, const char **text)
{
    PortMapState state = map->state;
    *text = state == PORT_MAP_ASKING ? "" : map->text.message;
    return state;
}

void port_map_close(PortMap *map)
{
    if (!map)
        return;
    map->is_closing = true;
    for (Millis deadline = clock_now_ms() + CLOSE_MS;
         map->state == PORT_MAP_OPEN && map->holders > 1 && clock_now_ms() < deadline;)
        clock_sleep_ms(POLL_MS / 4);
    release(map);
}
