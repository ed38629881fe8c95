/* Broadcasts and UPnP. These run only in a network namespace of their own. */
#include "desk/desk.h"
#include "lab/server_process.h"
#include "lab/temporary.h"
#include "link/udp.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>

#define OWN_HOST "192.168.77.2"

/* A stand-in for a home router. */
typedef struct Router {
    const char *public_host;
    int refusal; /* a UPnP error for every mapping, or 0 */
    int searches;
    char mapping[2048]; /* the request, until it is deleted */
    int ssdp;
    struct event_base *loop;
    struct evhttp *http;
} Router;

static const char DESCRIPTION[] = "<?xml version=\"1.0\"?><root><device><serviceList>"
                                  "<service><serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</"
                                  "serviceType><controlURL>/control</controlURL></service>"
                                  "<service><serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</"
                                  "serviceType><controlURL>/control</controlURL></service>"
                                  "</serviceList></device></root>";

static void answer(struct evhttp_request *request, void *context)
{
    Router *router = context;
    struct evbuffer *reply = evhttp_request_get_output_buffer(request);
    const char *action = evhttp_find_header(evhttp_request_get_input_headers(request), "SOAPAction");
    bool is_adding = action && strstr(action, "#AddPortMapping");
    if (!action)
        evbuffer_add_printf(reply, "%s", DESCRIPTION);
    else if (is_adding && router->refusal)
        evbuffer_add_printf(reply, "<s:Envelope><errorCode>%d</errorCode></s:Envelope>", router->refusal);
    else
        evbuffer_add_printf(reply,
                            "<s:Envelope><NewConnectionStatus>Connected</NewConnectionStatus><NewUptime>9</"
                            "NewUptime><NewExternalIPAddress>%s</NewExternalIPAddress></s:Envelope>",
                            router->public_host);
    if (is_adding && !router->refusal)
        evbuffer_copyout(evhttp_request_get_input_buffer(request), router->mapping, sizeof router->mapping - 1);
    if (action && strstr(action, "#DeletePortMapping"))
        memset(router->mapping, 0, sizeof router->mapping);
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

static void require_own_network(void)
{
    if (!getenv("CRATERFALL_OWN_NETWORK"))
        fail_msg("run this through own_network.sh");
}

static void router_start(Router *router)
{
    Error error;
    require_own_network();
    router->ssdp = udp_open((Address){0, 1900}, &error);
    struct ip_mreq group = {{inet_addr("239.255.255.250")}, {inet_addr(OWN_HOST)}};
    assert_int_equal(setsockopt(router->ssdp, IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group), 0);
    router->loop = event_base_new();
    router->http = evhttp_new(router->loop);
    assert_int_equal(evhttp_bind_socket(router->http, OWN_HOST, 5000), 0);
    evhttp_set_gencb(router->http, answer, router);
}

static bool router_serve(Router *router)
{
    static const char found[] =
        "HTTP/1.1 200 OK\r\nST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\nUSN: uuid:stand-in\r\n"
        "LOCATION: http://" OWN_HOST ":5000/description.xml\r\n\r\n";
    for (Datagram search; udp_receive(router->ssdp, &search); router->searches++)
        udp_send(router->ssdp, search.address, (Bytes){(const uint8_t *)found, sizeof found - 1});
    event_base_loop(router->loop, EVLOOP_NONBLOCK);
    return true;
}

static void router_stop(Router *router)
{
    evhttp_free(router->http);
    event_base_free(router->loop);
    udp_close(router->ssdp);
}

TEST(a_host_maps_its_port_only_when_asked_and_unmaps_it_on_leaving)
{
    Router router = {"203.0.113.9"};
    router_start(&router);
    desk_prepare();
    Screens *screens = desk_open_game();
    desk_click_widget(5);
    DESK_UNTIL(desk_shows("lobby"));
    for (int frame = 0; frame < 60 && router_serve(&router); frame++)
        desk_run_frames(1);
    assert_int_equal(router.searches, 0);

    desk_click_widget(-2);
    const char *text = "";
    DESK_UNTIL(router_serve(&router) && port_map_state(screens->app->visit.port_map, &text) == PORT_MAP_OPEN);
    assert_string_equal(text, "203.0.113.9:27850");
    assert_contains(router.mapping, "<NewExternalPort>27850</NewExternalPort><NewProtocol>UDP</NewProtocol>");
    assert_contains(router.mapping, "<NewInternalClient>" OWN_HOST "<");
    desk_close_game();
    DESK_UNTIL(router_serve(&router) && !*router.mapping);
    router_stop(&router);
}

static void assert_mapping_fails(Router *router, const char *reason)
{
    PortMap *map = port_map_open(DEFAULT_PORT);
    const char *text = "";
    DESK_UNTIL((!router || router_serve(router)) && port_map_state(map, &text) != PORT_MAP_ASKING);
    assert_contains(text, reason);
    assert_contains(text, "forward UDP port 27850");
    port_map_close(map);
}

TEST(when_mapping_fails_the_host_is_told_why)
{
    Router router = {"203.0.113.9", .refusal = 718};
    router_start(&router);
    assert_mapping_fails(&router, "The router refused (ConflictInMappingEntry, 718)");
    router.public_host = "100.64.1.2";
    assert_mapping_fails(&router, "behind another");
    static const char *const offline_hosts[] = {"0.0.0.0", "169.254.3.4"};
    for (int i = 0; i < COUNT_OF(offline_hosts); i++) {
        router.public_host = offline_hosts[i];
        assert_mapping_fails(&router, "Check that it is online");
    }
    router_stop(&router);
    assert_mapping_fails(NULL, "No router answered");
}

TEST(a_server_on_the_network_is_found_joined_and_then_listed_as_recent)
{
    require_own_network();
    desk_prepare();
    ServerProcess server = {.address = {0, DEFAULT_PORT}};
    Error error;
    temporary_create(server.data_dir, &error);
    assert_ok(process_start(&server.process,
                            (const char *[]){SERVER, "--name", "Den", "--data-dir", server.data_dir, NULL}, &error));
    Screens *screens = desk_open_game();
    const Scout *scout = &screens->join.scout;
    desk_click_widget(6);
    DESK_UNTIL(desk_shows("join") && scout->count == 1);
    assert_true(scout->servers[0].is_nearby && strcmp(scout->servers[0].info.name, "Den") == 0 &&
                scout->servers[0].info.players == 0);
    desk_run_frames(2);
    desk_click_widget(3);
    DESK_UNTIL(desk_is_in_control());

    Client *other = client_create(&(ClientConfig){address_loopback(DEFAULT_PORT)}, clock_now_ms());
    visit_end(&screens->app->visit);
    DESK_UNTIL((client_update(other, clock_now_ms()),
                scout->count == 1 && scout->servers[0].lookup && scout->servers[0].info.players == 1));
    assert_string_equal(scout->servers[0].target, OWN_HOST ":27850");
    assert_between(scout->servers[0].ping_ms, 0, 3500);
    client_destroy(other);
    desk_close_game();
    server_process_destroy(&server);
}

RUN_TESTS(CASE(a_host_maps_its_port_only_when_asked_and_unmaps_it_on_leaving),
          CASE(when_mapping_fails_the_host_is_told_why),
          CASE(a_server_on_the_network_is_found_joined_and_then_listed_as_recent))
